from click.testing import CliRunner

from scorekeeper.cli.serve import serve


def close(listeners, _):
    for each in listeners:
        each.close()


def test_start_up_says_once_that_the_address_has_changed(tmp_path, monkeypatch):
    monkeypatch.setattr("scorekeeper.server.launch._run", close)
    monkeypatch.setattr("os.environ", {})

    def start(url):
        flags = ["--host", "127.0.0.1", "--port", "0", "--data-dir", str(tmp_path)]
        result = CliRunner().invoke(serve, [*flags, "--public-url", url])
        assert result.exit_code == 0
        return result.output

    assert "has changed" not in start("http://old.test")
    assert "has changed. Last time it was http://old.test\n" in start("http://new.test")
    assert "has changed" not in start("http://new.test")
