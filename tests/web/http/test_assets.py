import re
from pathlib import Path

import pytest


def test_a_page_gets_its_styles_joined_and_may_keep_them(app, visitor):
    address = re.search(r'"(/static/joined/theme[^"]+)"', visitor.get("/new").html)[1]
    answer = visitor.client.get(address)
    parts = (Path(app.static_folder, f"{name}.css") for name in ("theme", "base", "cards"))
    assert answer.data == b"".join(part.read_bytes() for part in parts)
    assert (answer.mimetype, answer.cache_control.max_age) == ("text/css", 365 * 24 * 3600)


@pytest.mark.parametrize(
    "names", ["nothing.css", "base.css,page.js", "icon.svg", "../README.md,page.js"]
)
def test_only_our_own_files_of_one_kind_are_joined(visitor, names):
    assert visitor.get(f"/static/joined/{names}").status == 404
