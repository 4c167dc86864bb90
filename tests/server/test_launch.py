import json
import re
import signal
import socket
import sys
import time
from contextlib import suppress
from dataclasses import fields
from types import SimpleNamespace

import click
import pytest
import zxingcpp
from click.testing import CliRunner
from PIL import Image

from scorekeeper.cli.serve import serve
from scorekeeper.config import Settings
from scorekeeper.server import desktop
from scorekeeper.server.banner import terminal_qr
from tests.servers import Server, next_event


def scan(output):
    """Reads the QR code that is drawn in half blocks."""
    lines = [line for line in output.splitlines() if set(line) & set("▀▄█")]
    picture = Image.new("L", (max(map(len, lines)) + 8, 2 * len(lines) + 8), 255)
    for y, line in enumerate(lines):
        for x, block in enumerate(line):
            for half, dark in enumerate(("▀█", "▄█")):
                picture.putpixel((x + 4, 2 * y + half + 4), 0 if block in dark else 255)
    enlarged = picture.resize((picture.width * 4, picture.height * 4), Image.Resampling.NEAREST)
    return zxingcpp.read_barcode(enlarged).text


def test_the_banner_gives_the_address_a_qr_code_the_owner_link_and_advice(server):
    assert scan(server.output) == server.url == f"http://127.0.0.1:{server.port}"
    assert server.call("GET", server.owner_path)[0] == 200
    for words in ("firewall", "Guest Wi-Fi", str(server.folder / "scorekeeper.db")):
        assert words in server.output


def test_the_address_and_the_database_can_be_chosen_even_on_a_windows_pipe(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    database = tmp_path / "elsewhere.db"
    with Server(
        tmp_path,
        *("--public-url", f"lan.test:{port}/"),
        port=port,
        SCOREKEEPER_DATABASE=f"sqlite:///{database}",
        PYTHONIOENCODING="cp1252",
    ) as server:
        assert scan(server.output) == f"http://lan.test:{port}"
        _, urls = server.call("POST", "/api/tables", "players: Ann, Bob")
    assert urls["play_url"].startswith(f"http://lan.test:{port}/play/")
    assert list(tmp_path.glob("*.db")) == [database]


def test_a_taken_port_is_replaced_for_good_and_the_scores_are_kept(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        taken = other_program.getsockname()[1]
        (tmp_path / "address.json").write_text(json.dumps({"port": taken}))
        with Server(tmp_path, port=None) as first:
            table = first.table("players: Ann, Bob\nround\nAnn total: 5\nBob total: 7")
    with Server(tmp_path, port=None) as second:
        assert second.port == first.port != taken
        assert second.call("GET", table["api"])[1]["totals"] == {"Ann": 5, "Bob": 7}


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Runs the command as far as the banner."""
    monkeypatch.setattr(
        "scorekeeper.server.launch._run", lambda listeners, _: [each.close() for each in listeners]
    )
    monkeypatch.setattr("os.environ", {})
    usual = ["--host", "127.0.0.1", "--data-dir", str(tmp_path)]
    return lambda *flags: CliRunner().invoke(serve, [*usual, *flags])


def test_the_host_is_told_once_of_a_missing_photo_extra(start, monkeypatch):
    assert "--extra photo" not in start().output
    monkeypatch.setattr("scorekeeper.photo.is_installed", lambda: False)
    assert ["--extra photo" in start().output for _ in range(3)] == [True, False, False]


@pytest.mark.parametrize(
    ("is_terminal", "environment", "flags", "times"),
    [
        (True, {"DISPLAY": ":0"}, [], 1),
        (True, {"WAYLAND_DISPLAY": "wayland-0"}, [], 1),
        (True, {"DISPLAY": ":0"}, ["--no-browser"], 0),
        (True, {"DISPLAY": "localhost:10", "SSH_CONNECTION": "a b c d"}, [], 0),
        (True, {}, [], 0),
        (False, {"DISPLAY": ":0"}, [], 0),
    ],
)
def test_only_the_first_start_in_a_desktops_terminal_opens_the_set_up_page(
    start, monkeypatch, is_terminal, environment, flags, times
):
    opened, screen = [], SimpleNamespace(isatty=lambda: is_terminal)
    monkeypatch.setattr(desktop, "sys", SimpleNamespace(platform="linux", stdout=screen))
    monkeypatch.setattr("scorekeeper.server.launch.open_browser", opened.append)
    outputs = []
    for _ in range(2):
        monkeypatch.setattr("os.environ", dict(environment))
        outputs.append(start("--port", "0", *flags).output)
    assert opened == [re.search(r"running at (\S+)", outputs[0])[1] + "/new"] * times


def test_the_last_port_is_used_again(start, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (tmp_path / "address.json").write_text(json.dumps({"port": port}))
    assert f"running at http://127.0.0.1:{port}\n" in start().output


@pytest.mark.parametrize("text", ["", "[1]", '{"port": "x"}', '{"port": 99999}'])
def test_a_damaged_note_of_the_port_is_ignored(start, tmp_path, text):
    (tmp_path / "address.json").write_text(text)
    assert "running at" in start().output


def test_a_port_that_was_asked_for_is_not_replaced(start):
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        result = start("--port", str(other_program.getsockname()[1]))
    assert result.exit_code == 1
    assert "Try another --host or --port" in result.output


def test_an_unusable_database_is_explained(start):
    result = start("--database", "sqlite://")
    assert result.exit_code == 1
    assert "SQLite needs a file" in result.output


def test_settings_reach_the_workers_through_the_environment(monkeypatch):
    settings = Settings("127.0.0.1", 0, "sqlite:///a.db", "data", "old", "http://lan.test", 2, cdn=False)  # fmt: skip
    for name, value in settings.environment().items():
        monkeypatch.setenv(name, value)
    assert Settings.from_environment() == settings
    flags = serve.make_context("serve", []).params
    assert flags == {each.name: getattr(settings, each.name) for each in fields(Settings)}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
@pytest.mark.parametrize("workers", ["1", "2"])
def test_ctrl_c_ends_open_streams_and_exits_cleanly(tmp_path, workers):
    with Server(tmp_path, "--workers", workers) as server:
        with server.stream(server.table("players: Ann, Bob")["watch"]) as stream:
            next_event(stream)
            assert server.stop(signal.SIGINT) == 0
            stream.read()  # A stream that was cut off would raise.
        assert server.output.endswith("Press Ctrl-C to stop.\n")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no kill -9")
def test_workers_end_with_a_killed_server_and_free_its_port(tmp_path):
    with Server(tmp_path, "--workers", "2") as server:
        table = server.table("players: Ann, Bob")
        server.stop(signal.SIGKILL)
        deadline = time.monotonic() + 30
        with suppress(ConnectionError):
            while time.monotonic() < deadline:
                socket.create_connection(("127.0.0.1", server.port)).close()
                time.sleep(0.1)
        server.start()
        assert server.call("GET", table["api"])[0] == 200


def test_the_banners_code_has_a_quiet_zone_of_four_modules():
    lines = [click.unstyle(line) for line in terminal_qr("http://lan.test:8500")]
    rows = [line.strip("\n") for line in lines]
    width = max(len(row.strip()) for row in rows)
    assert [bool(row.strip()) for row in (*rows[:3], *rows[-3:])] == [0, 0, 1, 1, 0, 0]
    assert rows[2].endswith(f"    {rows[2].strip()}    ")
    assert len(rows[2].strip()) == width
