import mimetypes
import re
from pathlib import Path

import pytest


def test_a_page_gets_its_styles_joined_and_may_keep_them(app, visitor):
    address = re.search(r'"(/static/joined/theme[^"]+)"', visitor.get("/new").html)[1]
    answer = visitor.client.get(address)
    lines = [line.strip() for line in Path(app.static_folder, "cards.css").read_text("utf-8").splitlines()]  # fmt: skip
    assert answer.text.startswith(":root {\ncolor-scheme")
    assert "".join(f"{line}\n" for line in lines if line and line[:2] != "/*") in answer.text
    assert (answer.mimetype, answer.cache_control.max_age) == ("text/css", 365 * 24 * 3600)


def test_no_string_in_a_script_runs_over_a_line(app):
    """Joining would take the indentation out of it."""
    scripts = [path for path in Path(app.static_folder).rglob("*.js") if "vendor" not in path.parts]
    lines = [line for path in scripts for line in path.read_text("utf-8").splitlines()]
    assert lines
    assert [line for line in lines if line.count("`") % 2] == []


@pytest.mark.parametrize(
    "names", ["nothing.css", "base.css,page.js", "icon.svg", "../README.md,page.js"]
)
def test_only_our_own_files_of_one_kind_are_joined(visitor, names):
    assert visitor.get(f"/static/joined/{names}").status == 404


def test_no_files_type_depends_on_the_system(app, visitor, monkeypatch):
    """Windows' registry may call anything plain text."""
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_, **__: ("text/plain", None))
    files = [path for path in Path(app.static_folder).rglob("*") if path.is_file()]
    addresses = [f"/static/{path.relative_to(app.static_folder).as_posix()}" for path in files]
    types = set()
    for address in (*addresses, "/service-worker.js", "/static/joined/page.js"):
        with visitor.client.get(address) as answer:
            types.add((Path(address).suffix, answer.mimetype))
    assert types == {
        (".css", "text/css"),
        (".js", "text/javascript"),
        (".png", "image/png"),
        (".svg", "image/svg+xml"),
        (".txt", "text/plain"),
        (".webmanifest", "application/manifest+json"),
    }


def test_every_page_stays_inside_the_app_on_a_home_screen(visitor):
    with visitor.client.get("/static/app.webmanifest") as manifest:
        assert manifest.json["scope"] == "/"
