"""The browser's only way out: a SOCKS5 proxy on loopback that puts each connection to the guard.

Chromium hands a SOCKS proxy the host's name and looks nothing up itself. So redirects, frames,
workers and sockets all pass the same check, and reach the very address that was checked.
"""

import selectors
import socket
import socketserver
import threading
from contextlib import suppress
from typing import Self

from page2md.errors import FetchError
from page2md.net.http.answers import timed_out
from page2md.net.http.deadline import Deadline
from page2md.net.http.dialling import Dialler
from page2md.net.http.tunnel import SOCKS_CONNECT, SOCKS_NO_LOGIN
from page2md.net.settings import FetchSettings
from page2md.transfer.byte_stream import CHUNK

MAX_FAILURES = 256  # remembered for messages; a page can cause any number

# RFC 1928. Chromium always connects by name, and ignores the address in a reply.
_CONNECT_BY_NAME = SOCKS_CONNECT + b"\x03"
_GRANTED = b"\x05\x00\x00\x01" + bytes(6)
_REFUSED = b"\x05\x02\x00\x01" + bytes(6)


class GuardedProxy(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64  # a page opens many connections at once

    def __init__(self, settings: FetchSettings) -> None:
        self._dialler = Dialler(settings)
        self._timeout = settings.timeout
        self.failures: dict[tuple[str, int], FetchError] = {}
        super().__init__(("127.0.0.1", 0), _Tunnel)
        self.url = f"socks5://127.0.0.1:{self.server_address[1]}"

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.shutdown()
        self.server_close()

    def reach(self, host: str, port: int) -> socket.socket | None:
        deadline = Deadline(self._timeout)
        try:
            with deadline.running():
                return self._dialler.connect(host, port, deadline)
        except (FetchError, TimeoutError) as error:
            if len(self.failures) < MAX_FAILURES:
                failure = error if isinstance(error, FetchError) else timed_out(self._timeout)
                self.failures[host, port] = failure
            return None


class _Tunnel(socketserver.StreamRequestHandler):
    server: GuardedProxy

    def handle(self) -> None:
        with suppress(OSError):  # either end may hang up at any point
            self.rfile.read(1)  # the version
            self._read_counted()  # the ways to log in
            self.wfile.write(SOCKS_NO_LOGIN)
            if self.rfile.read(len(_CONNECT_BY_NAME)) != _CONNECT_BY_NAME:
                return
            host = self._read_counted().decode("latin-1")
            port = int.from_bytes(self.rfile.read(2))
            if (remote := self.server.reach(host, port)) is None:
                self.wfile.write(_REFUSED)
                return
            with remote:
                remote.settimeout(None)  # the tab's deadline ends the connection
                self.wfile.write(_GRANTED)
                _relay(self.connection, remote)

    def _read_counted(self) -> bytes:
        return self.rfile.read(int.from_bytes(self.rfile.read(1)))


def _relay(one: socket.socket, other: socket.socket) -> None:
    with selectors.DefaultSelector() as selector:
        selector.register(one, selectors.EVENT_READ, (one, other))
        selector.register(other, selectors.EVENT_READ, (other, one))
        while True:
            for key, _ in selector.select():
                source, target = key.data
                if not (data := source.recv(CHUNK)):
                    return
                target.sendall(data)
