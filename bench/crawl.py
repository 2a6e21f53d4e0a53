"""Crawls a site on loopback, and gives the pages a second and the peak memory of a process.

    python bench/crawl.py 100000 -o kb.jsonl             # tiny pages, each with ten links
    python bench/crawl.py /usr/share/doc/python3/html -o kb/

Flags after the site go to `page2md crawl`, which runs in a temporary folder. The server keeps its
connections open and runs in this process. Its CPU time is not counted in the crawl's.
"""

import json
import os
import socketserver
import subprocess
import sys
import tempfile
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler
from pathlib import Path

LINKS = 10
PAGE2MD = [sys.executable, "-P", "-c", "from page2md.cli.app import main; main()"]


class Files(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def log_message(self, *arguments: object) -> None:
        pass


class TinyPages(socketserver.StreamRequestHandler):
    """A tree of `count` pages, in which the links past its end lead back into it."""

    count = 0

    def handle(self) -> None:
        while request := self.rfile.readline():
            while self.rfile.readline().strip():
                pass
            status, body = "404 Not Found", b""
            if (name := request.split()[1][1:].removesuffix(b".html") or b"0").isdigit():
                status, body = "200 OK", self._page(int(name))
            head = f"HTTP/1.1 {status}\r\nContent-Type: text/html\r\nContent-Length: {len(body)}"
            self.wfile.write(head.encode() + b"\r\n\r\n" + body)

    def _page(self, number: int) -> bytes:
        targets = [(number * LINKS + step) % self.count or 1 for step in range(1, LINKS + 1)]
        links = " ".join(f"<a href={target}.html>Page {target}</a>" for target in targets)
        return f"<title>Page {number}</title><h1>Page {number}</h1><p>See {links}.".encode()


def main(site: str, *flags: str) -> None:
    TinyPages.count = int(site) if site.isdigit() else 0
    handler = TinyPages if site.isdigit() else partial(Files, directory=site)
    with (
        socketserver.ThreadingTCPServer(("127.0.0.1", 0), handler) as server,
        tempfile.TemporaryDirectory() as folder,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        host = f"127.0.0.1:{server.server_address[1]}"
        command = [*PAGE2MD, "crawl", f"http://{host}/", "--allow-host", host, *flags]
        command += ["--max-pages", "1000000", "--stats", "stats.json"]
        began = time.monotonic()
        with subprocess.Popen(command, cwd=folder) as process:
            usage = os.wait4(process.pid, 0)[2]
        seconds = time.monotonic() - began
        server.shutdown()
        pages = json.loads(Path(folder, "stats.json").read_text())["converted"]
    cpu = usage.ru_utime + usage.ru_stime
    print(
        f"{pages:,} pages in {seconds:.1f} s: {pages / seconds:,.0f} pages/s,"
        f" {pages / cpu:,.0f} for each second of CPU; peak {usage.ru_maxrss / 1024:.1f} MiB"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
