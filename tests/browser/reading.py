"""Looks at one screen as different phones and eyes would, without loading it again."""

from itertools import product
from pathlib import Path

UNREADABLE = Path(__file__).with_name("unreadable.js").read_text("utf-8")
PHONES = (320, 568), (390, 664)


def unreadable(visitor, sizes=PHONES, texts=("200%", "100%")):
    page, found = visitor.page, {}
    was = page.viewport_size
    for (width, height), text in product(sizes, texts):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("(size) => { document.documentElement.style.fontSize = size; }", text)
        for fault in page.evaluate(UNREADABLE):
            found.setdefault(fault, f"{page.title()}, {width} px, {text}: {fault}")
    page.evaluate("document.documentElement.style.fontSize = ''")
    page.set_viewport_size(was)
    return [*found.values()]
