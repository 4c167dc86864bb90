import pytest

from scorekeeper.wording.short_names import longest_word, shortened


@pytest.mark.parametrize(
    ("names", "short"),
    [
        ("Ann, Christopher, Grandma Josephine, Dave", "Ann, Chr, GJ, Dave"),
        ("Margaret, Martin, Mary, Oliver", "Marg, Mart, Mary, Oli"),
        ("Christopher, Christine, Chr", "Ch1, Ch2, Chr"),
        ("山田太郎, E\u0301le\u0301onore", "山, E\u0301le\u0301"),
    ],
)
def test_short_names_differ_and_keep_their_accents(names, short):
    assert shortened(names.split(", ")) == short.split(", ")


def test_a_name_may_turn_at_a_space_or_a_hyphen():
    assert [*map(longest_word, ["Great-Uncle Al", "Mary Jo", "山田太郎"])] == [6, 4, 8]
