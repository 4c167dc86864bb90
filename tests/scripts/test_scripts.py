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
