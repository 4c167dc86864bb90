"""One walk through every screen, with all that must hold on each. A new check joins CHECKS."""

from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.screens import LONG_NAMES, UNREADABLE, every_screen, screens_of_a_game
from tests.modules import module
from tests.sheets import sheet_text

WCAG = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "resultTypes": ["violations"],
}
NOTCH = 47
SIZES = [(320, 568, "100%"), (320, 568, "200%"), (390, 664, "100%"), (390, 664, "200%"), (568, 320, "200%")]  # fmt: skip
MISDRAWN = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
    const shown = (selector) => [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
    while (walker.nextNode()) {
        const { data, parentElement } = walker.currentNode;
        if (/[♠♥♣♦]/.test(data) && !getComputedStyle(parentElement).maskImage.includes("svg")) found.push(data);
    }
    found.push(...shown("input, select, textarea").filter((it) => parseFloat(getComputedStyle(it).fontSize) < 16).map((it) => it.outerHTML));
    const front = shown("dialog.page").length ? "dialog.page" : "body";
    const isTop = front === "body" && (shown(".tabs [aria-current=page]").length || /^.(owner.*)?$/.test(location.pathname));
    if (shown(`${front} .bar .back`).length !== (isTop ? 0 : 1)) found.push("the way back");
    return found;
}"""
UNDER_THE_NOTCH = """(notch) => {
    const front = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
    const isContent = (it) => it.matches("a, button, input, select, textarea, svg") || [...it.childNodes].some((node) => node.data?.trim());
    function isCovered(it) {
        let { left, right } = it.getBoundingClientRect();
        for (let box = it; box !== front; box = box.parentElement) {
            if (getComputedStyle(box).overflowX === "visible") continue;
            const clip = box.getBoundingClientRect();
            [left, right] = [Math.max(left, clip.left), Math.min(right, clip.right)];
        }
        return right - left > 1 && (left < notch - 1 || right > innerWidth - notch + 1);
    }
    return [...front.querySelectorAll("*")].filter((it) => isContent(it) && it.checkVisibility() && isCovered(it)).map((it) => it.outerHTML.slice(0, 80));
}"""


@contextmanager
def resized(page, width, height, text="100%"):
    usual = page.viewport_size
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("size => { document.documentElement.style.fontSize = size; }", text)
    yield
    page.evaluate("document.documentElement.style.fontSize = ''")
    page.set_viewport_size(usual)


def axe_violations(page):
    """Dark mode changes only colours."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = page.evaluate("options => axe.run(options)", WCAG)["violations"]
    page.emulate_media(color_scheme="dark")
    colours = WCAG | {"runOnly": ["color-contrast", "link-in-text-block"]}
    found += page.evaluate("options => axe.run(options)", colours)["violations"]
    page.emulate_media(color_scheme="light")
    return [(it["id"], node["html"][:120], node["failureSummary"][:300]) for it in found for node in it["nodes"][:2]]  # fmt: skip


def suits_in_a_font_small_fields_or_no_way_back(page):
    return page.evaluate(MISDRAWN)


def unreadable(page):
    """Each fault once, where it first shows."""
    found = {}
    for size in SIZES:
        with resized(page, *size):
            for fault in page.evaluate(UNREADABLE):
                found.setdefault(fault, size)
    return [*found.items()]


def under_the_notch(page):
    devtools = page.context.new_cdp_session(page)
    with resized(page, 812, 375):
        insets = {"left": NOTCH, "right": NOTCH, "bottom": 21}
        devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
        covered = page.evaluate(UNDER_THE_NOTCH, NOTCH)
        devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": {}})
    devtools.detach()
    return covered[:3]


CHECKS = [
    axe_violations,
    suits_in_a_font_small_fields_or_no_way_back,
    unreadable,
    under_the_notch,
]


def test_every_screen(phone, server):
    visitor = phone(reduced_motion="reduce")
    faults = [
        (visitor.page.title(), check.__name__, fault)
        for _ in every_screen(visitor, server)
        for check in CHECKS
        for fault in check(visitor.page)
    ]
    assert faults == []


@pytest.mark.parametrize("names", [["Margaret", "Harold"], LONG_NAMES], ids=len)
def test_a_game_can_be_read_at_any_size(phone, server, names):
    visitor = phone(reduced_motion="reduce")
    screens = screens_of_a_game(visitor, server, names)
    assert [(visitor.page.title(), it) for _ in screens for it in unreadable(visitor.page)] == []


def test_gins_bonuses_leave_the_names_whole(phone, server):
    knock = "Margaret hand: A-10S\nHarold hand: KH KD QH QD JC 10H 10D 9C 9H 8D\nout: Margaret"
    table = server.table(f"rules: gin\nplayers: Margaret, Harold\nround\n{knock}")
    assert unreadable(phone(table["play"]).sees("for boxes").sees("+121 gin").page) == []


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        ("width: 2em; overflow-wrap: anywhere", "is broken"),
        ("width: 2em; overflow: hidden; overflow-wrap: normal", "is clipped"),
        ("position: absolute; top: 12px; left: 16px", "overlaps"),
    ],
)
def test_the_walk_notices_each_kind_of_unreadable_text(phone, style, fault):
    page = phone("/new").page
    page.evaluate("css => document.body.append(Object.assign(document.createElement('div'), { textContent: 'Margaret', style: css }))", style)  # fmt: skip
    assert any(f"“Margaret” {fault}" in each for each in page.evaluate(UNREADABLE))


def test_the_notch_does_not_cover_a_floating_confirmation(phone, server):
    page = phone(server.table(sheet_text())["watch"] + "/big-screen").page
    page.evaluate(f"async () => {module('sync/navigation.js')}.sayNoConnection()")
    page.wait_for_selector(".afloat .toast")
    assert under_the_notch(page) == []
