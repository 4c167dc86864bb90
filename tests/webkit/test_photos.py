"""A photo on Safari's engine, which shrinks it before it is sent."""

from PIL import Image
from selenium.webdriver.remote.file_detector import UselessFileDetector

from tests.tabletop import file_of, picture_of

ORIENTATION, HELD_UPRIGHT = 0x0112, 6


def test_a_photo_from_a_phone_held_upright_is_sorted_and_saved(iphone, at_table, tmp_path):
    """The camera stores it on its side, with a note. Unturned, no group would lie nearest."""
    exif = Image.Exif()
    exif[ORIENTATION] = HELD_UPRIGHT
    picture = picture_of("5-8S", "QD").resize((2800, 2100)).rotate(90, expand=True)
    (photo := tmp_path / "photo.jpg").write_bytes(file_of(picture, exif=exif))
    at_table("Bob total: 27", players=3)
    iphone.follow("Ann").tap("Enter my cards").key("QD")
    # WebDriver cannot answer a file chooser, so that is kept shut and the file typed in.
    iphone.run("document.getElementById('photo-file').onclick = () => false")
    with iphone.tap("Photo").driver.file_detector_context(UselessFileDetector):
        iphone.driver.find_element("id", "photo-file").send_keys(str(photo))
    iphone.sees("5 cards. Check the marked group.").tap("Accept", "Save +16").sees("Enter for Cal")
