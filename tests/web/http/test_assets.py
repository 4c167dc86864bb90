import mimetypes
import re
from pathlib import Path

import pytest

from scorekeeper.web.http.assets import TYPES


def test_a_file_is_sent_as_it_is_and_may_be_kept(app, visitor):
    address = re.search(r'"(/static/\w+/theme.css)"', visitor.get("/new").html)[1]
    answer = visitor.client.get(address)
    assert answer.data == Path(app.static_folder, "theme.css").read_bytes()
    assert (answer.mimetype, answer.cache_control.max_age) == ("text/css", 365 * 24 * 3600)


def test_a_page_names_every_module_that_it_imports(app, visitor):
    named = set(re.findall(r'"/static/\w+/([^"]+\.js)"', visitor.get("/new").html))
    root, imported = Path(app.static_folder), set()
    for name in named:
        code = re.sub(r"(?s)/\*.*?\*/", "", (root / name).read_text("utf-8"))
        imported |= {(root / name).parent / it for it in re.findall(r'from "(\.[^"]+)"', code)}
    assert "sync/connection.js" in named
    assert {path.resolve() for path in imported} <= {(root / name).resolve() for name in named}


@pytest.mark.parametrize("name", ["nothing.css", "../README.md", "tsconfig.json", "../0/base.css"])
def test_only_this_releases_own_files_are_sent(app, visitor, name):
    assert visitor.get(f"{app.static_url_path}/{name}").status == 404
    assert visitor.get("/static/00000000/base.css").status == 404


def test_no_files_type_depends_on_the_system(app, visitor, monkeypatch):
    """Windows' registry may call anything plain text."""
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_, **__: ("text/plain", None))
    files = [path for path in Path(app.static_folder).rglob("*.*") if path.suffix not in (".json", ".ts")]  # fmt: skip
    addresses = [f"{app.static_url_path}/{path.relative_to(app.static_folder).as_posix()}" for path in files]  # fmt: skip
    types = {(Path(it).suffix, visitor.client.get(it).mimetype) for it in (*addresses, "/service-worker.js")}  # fmt: skip
    assert types <= set(TYPES.items())
    assert (".js", "text/javascript") in types
