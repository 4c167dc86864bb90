"""`scorekeeper site`."""

import re
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner
from packaging.requirements import Requirement

from scorekeeper.cli import main
from scorekeeper.phone.site.runtime import PINS

WHEELS = [
    Requirement(pin)
    for archive in PINS["archives"].values()
    for pin in (*archive["wheels"], *archive.get("portable", ()))
]


def test_a_folder_that_holds_something_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("Ours")
    for folder in (tmp_path, tmp_path / "index.html"):
        result = CliRunner().invoke(main, ["site", str(folder)])
        assert (result.exit_code, "is not an empty folder" in result.output) == (1, True)


def test_it_says_that_npm_is_missing(tmp_path):
    result = CliRunner().invoke(main, ["site", str(tmp_path / "site")], env={"PATH": ""})
    assert (result.exit_code, "needs npm" in result.output) == (1, True)
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize("relay", ["ntfy.example.org", "http://192.168.1.9", "https://a.test/x?y", "https://a.test; script-src *"])  # fmt: skip
def test_a_relay_that_a_phone_could_not_use_is_refused(tmp_path, relay):
    result = CliRunner().invoke(main, ["site", str(tmp_path), "--relay", relay])
    assert (result.exit_code, "--relay" in result.output) == (2, True)


def test_the_pins_are_versions_that_the_project_allows():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    allowed = {it.name: it.specifier for it in map(Requirement, project["project"]["dependencies"])}
    for wheel in (each for each in WHEELS if each.name in allowed):
        (pin,) = wheel.specifier
        assert allowed[wheel.name].contains(pin.version, prereleases=True), wheel


def test_every_wheel_comes_with_its_licence(site):
    licensed = {
        name.split("/")[1].rpartition("-")[0].lower() for name in site if "licences/" in name
    }
    assert {each.name.replace("-", "_") for each in WHEELS} <= licensed


def test_the_shell_names_only_files_of_the_site(site):
    named = re.findall(r'(?:href|src)="([^"]+)"', site["index.html"].decode())
    assert len(named) > 5
    assert set(named) <= site.keys()
