"""Runs the real ntfy, on loopback."""

import json
import socket
import subprocess
import time
from contextlib import suppress
from urllib.request import ProxyHandler, build_opener

_open = build_opener(ProxyHandler({})).open


class Ntfy:
    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.listens = f"127.0.0.1:{free.getsockname()[1]}"
        self.address, self.folder = f"http://{self.listens}", folder
        (folder / "server.yml").write_text("web-root: disable\nlog-level: error\n")
        self.start()

    def start(self, requests=1000):
        """It answers 429 after so many requests, of which this makes none."""
        flags = {
            "config": self.folder / "server.yml",
            "listen-http": self.listens,
            "cache-file": self.folder / "cache.db",
            "visitor-request-limit-burst": requests,
            "visitor-request-limit-replenish": "1h",
            "visitor-message-daily-limit": 1000,
        }
        self._process = subprocess.Popen(
            ["ntfy", "serve", *(f"--{k}={v}" for k, v in flags.items())]
        )
        while self._process.poll() is None:
            with suppress(OSError), _open(f"{self.address}/v1/health"):
                return self
            time.sleep(0.02)
        raise AssertionError("ntfy did not start.")

    def stop(self):
        self._process.kill()
        self._process.wait()
        return self

    def post(self, topic, text):
        _open(f"{self.address}/{topic}", text.encode()).close()

    def messages(self, topic):
        with _open(f"{self.address}/{topic}/json?poll=1&since=all") as lines:
            return [json.loads(line)["message"] for line in lines]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
