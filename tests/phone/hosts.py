"""A plain static host, which serves a site below a path and can be stopped or made to fail."""

import mimetypes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

PATH = "/family/rummy/"
NO_RELAY = "http://127.0.0.1:9"  # Browsers refuse this port.


class StaticHost:
    def __init__(self, files):
        self.files = files
        self.asked = []
        self.cut_off = set()  # files of which only half is sent
        self.port = 0
        self.start()

    @property
    def origin(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def address(self):
        return self.origin + PATH

    def start(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), _Handler)
        self._server.host, self.port = self, self._server.server_port
        Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        host = self.server.host
        name = self.path.partition("?")[0].removeprefix(PATH) or "index.html"
        host.asked.append(name)
        if (body := host.files.get(name)) is None:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Type", mimetypes.guess_type(name)[0] or "text/plain")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        try:
            return self.wfile.write(body[: len(body) // 2] if name in host.cut_off else body)
        except ConnectionError:
            return None

    def log_message(self, *_):
        pass
