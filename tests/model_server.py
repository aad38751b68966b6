"""A model hub on the loopback address, whose downloads can stall or break off."""

import contextlib
import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from running import HUNG_S


class ModelServer(ThreadingHTTPServer):
    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), Download)
        self.files, self.url = files, f"http://127.0.0.1:{self.server_port}"
        self.downloads = []  # the name and the first byte of each
        self.faults = {}  # by name, "break" or "stall": what happens halfway through, once
        self.stalled, self.go_on = threading.Event(), threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.go_on.set()
        self.shutdown()
        self.server_close()

    def starts(self, name):
        return [start for asked, start in self.downloads if asked == name]


class Download(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.name = self.path.rpartition("/")[2]
        if self.name not in self.server.files:
            return self.send_error(404)
        whole = self.server.files[self.name]
        self.start = int(self.headers.get("Range", "bytes=0-")[6:].partition("-")[0])
        self.send_response(206 if self.start else 200)
        self.send_header("Content-Length", str(len(whole) - self.start))
        self.send_header("ETag", hashlib.sha256(whole).hexdigest())
        self.send_header("X-Repo-Commit", "0" * 40)
        if self.start:
            self.send_header("Content-Range", f"bytes {self.start}-{len(whole) - 1}/{len(whole)}")
        self.end_headers()
        return whole[self.start :]

    def do_GET(self):
        if (body := self.do_HEAD()) is None:
            return
        self.server.downloads.append((self.name, self.start))
        fault, half = self.server.faults.pop(self.name, None), len(body) // 2
        with contextlib.suppress(ConnectionError):  # the test may have ended the client
            self.wfile.write(body[:half])
            if fault == "stall":
                self.server.stalled.set()
                self.server.go_on.wait(HUNG_S)
            if fault != "break":
                self.wfile.write(body[half:])

    def log_message(self, *_):
        pass
