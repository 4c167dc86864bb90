import re

import pytest

from scorekeeper.web.http.addresses import LAN_URL_VARIABLE


@pytest.mark.parametrize(
    ("used", "shared"),
    [
        ("http://localhost:8500", "http://lan.test:8500"),
        ("http://127.0.0.1:8500", "http://lan.test:8500"),
        ("http://laptop.test:8500", "http://laptop.test:8500"),
    ],
)
def test_both_links_are_offered_at_an_address_that_phones_can_reach(
    new_table, visitor, monkeypatch, used, shared
):
    monkeypatch.setenv(LAN_URL_VARIABLE, "http://lan.test:8500")
    table = new_table()
    html = visitor.client.get(f"{used}{table.play}/share").text
    assert f'value="{shared}{table.play}"' in html
    assert f'value="{shared}{table.watch}"' in html


def test_a_code_has_a_quiet_zone_of_four_modules(new_table):
    codes = re.findall(r'viewBox="0 0 (\d+) \d+"[^>]*><rect[^>]*><path d="([^"]+)', new_table().open("/share").html)  # fmt: skip
    assert len(codes) == 2
    for side, path in codes:
        edges = [float(number) for number in re.findall(r"[\d.]+", path)]
        assert (min(edges), int(side) - max(edges)) == (4, 4)


@pytest.mark.parametrize(
    ("used", "notice"),
    [
        ("http://192.168.1.20:8500", ["only on this Wi-Fi"]),
        ("http://[fd00::5]:8500", ["only on this Wi-Fi"]),
        ("http://laptop.local:8500", ["only on this Wi-Fi"]),
        ("http://localhost:8500", ["only on this computer"]),
        ("https://rummy.example.com", []),
    ],
)
def test_it_says_how_far_the_links_reach(new_table, visitor, monkeypatch, used, notice):
    monkeypatch.delenv(LAN_URL_VARIABLE, raising=False)
    html = visitor.client.get(f"{used}{new_table().play}/share").text
    assert re.findall(r"only on this [\w-]+", html) == notice
