"""WebKit paints some controls itself, whatever their style says, so these tests look at pixels."""

import io

import pytest
from PIL import Image
from selenium.webdriver import ActionChains
from selenium.webdriver.support.color import Color

from tests.modules import module
from tests.sheets import sheet_text

# WebDriver cannot change the system's setting, so the page is told that it has.
TO_DARK = """
    document.documentElement.style.colorScheme = "dark";
    for (const rule of [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules])) {
        if (rule.media?.mediaText.includes("dark")) rule.media.mediaText = "screen";
    }
"""
ONE_OF_EACH_KIND = """
    for (const fold of document.querySelectorAll("details")) fold.open = true;
    const fields = [...document.querySelectorAll("select, textarea, input:not([type=checkbox], [type=radio])")].filter((it) => it.checkVisibility());
    for (const field of fields.filter((it) => !it.value && it.type !== "file")) {
        field.value = "8H";
        field.dispatchEvent(new Event("input", { bubbles: true }));
    }
    return Object.fromEntries(fields.map((it) => [it.type, it]));
"""
BRING_INTO_VIEW = """
    const [field, done] = arguments;
    field.scrollIntoView({ block: "center" });
    requestAnimationFrame(() => requestAnimationFrame(() => done(field.getBoundingClientRect().toJSON())));
"""


def inside(iphone, field):
    """What is painted within its border, left of any arrow. An element's own picture is blank."""
    box = iphone.driver.execute_async_script(BRING_INTO_VIEW, field)
    screen = Image.open(io.BytesIO(iphone.driver.get_screenshot_as_png())).convert("RGB")
    return screen.crop((box["left"] + 8, box["top"] + 8, box["right"] - 26, box["bottom"] - 8))


def contrast(image):
    dark, light = ((level / 255) ** 2.2 + 0.05 for level in image.convert("L").getextrema())
    return light / dark


def is_on_its_own_background(field, image):
    _, commonest = max(image.getcolors(image.width * image.height))
    return Color(*commonest) == Color.from_string(field.value_of_css_property("background-color"))


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_text_of_every_kind_of_field_can_be_read(iphone, laptop, scheme):
    play = laptop.table(sheet_text("Ann total: 5 | Bob total: 9"))["play"]
    round_page = iphone.go(play).control("1").get_property("pathname")
    kinds, faults = set(), []
    for path in ("/referee", "/import", f"{play}/rules/settle", round_page, f"{round_page}/enter?mode=text"):  # fmt: skip
        iphone.go(path).run(TO_DARK if scheme == "dark" else "")
        for kind, field in iphone.run(ONE_OF_EACH_KIND).items():
            kinds.add(kind)
            image = inside(iphone, field)
            if contrast(image) < 4.5 or not is_on_its_own_background(field, image):
                faults.append((kind, path, contrast(image)))
    assert kinds == {"select-one", "text", "search", "number", "file", "textarea"}
    assert faults == []


@pytest.mark.parametrize(("name", "typed"), [("+5", "2 + 5 + 7"), ("Next: Bob", "2")])
def test_a_press_counts_though_the_sheet_is_redrawn_during_it(iphone, at_table, name, typed):
    at_table()
    iphone.tap("Enter everyone’s cards", "Add up").press("2")
    ActionChains(iphone.driver, duration=0).click_and_hold(iphone.control(name)).perform()
    iphone.run(f"return (async () => {module('editor/session.js')}.update())()")
    ActionChains(iphone.driver, duration=0).release().perform()
    assert iphone.press("7").value("Ann: total") == typed
