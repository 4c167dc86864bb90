"""The scripts' own unit tests, which need no browser and no server, and their types."""

import re
from pathlib import Path

import pytest

from tests.scripts import server_types

FILES = sorted(Path(__file__).parent.glob("*.test.mjs"))


@pytest.mark.parametrize("path", FILES, ids=[path.name.split(".")[0] for path in FILES])
def test_in_nodes_own_runner(node, path):
    assert re.search(r"(?m)^# pass [1-9]", node("--test", "--test-reporter=tap", path))


def test_the_scripts_types_are_those_of_what_the_server_sends():
    assert server_types.PATH.read_text("utf-8") == server_types.declarations()


def test_no_script_uses_the_commonest_features_that_ios_15_lacks():
    newer = r"AbortSignal\.(timeout|any)|\.(toSorted|toReversed|toSpliced|groupBy|withResolvers|fromAsync|requestSubmit|checkVisibility|showPopover|canParse)\(|\(\?<[=!]|static ?\{"
    code = {path.name: re.sub(r"(?m)^\s*(//|/?\*).*", "", path.read_text("utf-8")) for path in server_types.PATH.parents[1].rglob("*.js")}  # fmt: skip
    assert "service-worker.js" in code
    assert [name for name, text in code.items() if re.search(newer, text)] == []
