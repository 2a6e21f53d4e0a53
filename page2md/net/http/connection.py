"""Connections to servers, kept open from one request to the next."""

import socket
import ssl
import threading
import time
from collections.abc import Mapping
from contextlib import suppress

from ada_url import URL

from page2md.guard import port_of
from page2md.net.http.deadline import Deadline
from page2md.net.http.dialling import Dialler, start_tls
from page2md.net.http.tunnel import Proxy, TunnelRefusedError
from page2md.net.settings import FetchSettings
from page2md.transfer.byte_stream import CHUNK, ByteStream

MAX_IDLE = 8  # connections
MAX_IDLE_SECONDS = 30.0  # a router may forget one that is older, and tell neither end


class Connection:
    """`forwarder` is the proxy at the other end, if that is not the server or a tunnel to it."""

    def __init__(self, sock: socket.socket, origin: str, forwarder: Proxy | None = None) -> None:
        self.origin = origin
        self.used_at = 0.0
        self._sock = sock
        self._forwarder = forwarder
        self.close = sock.close

    def request(self, url: URL, headers: Mapping[str, str], deadline: Deadline) -> ByteStream:
        """Send a GET, and give what comes back."""
        _, mark, query = url.href.partition("#")[0].partition("?")  # `search` drops a bare "?"
        target = url.pathname + mark + query
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        if self._forwarder:
            target, lines = self.origin + target, lines + self._forwarder.login_line
        self._sock.settimeout(deadline.left())
        request = f"GET {target} HTTP/1.1\r\nHost: {url.host}\r\n{lines}\r\n"
        self._sock.sendall(request.encode("latin-1"))
        if hasattr(socket, "TCP_QUICKACK"):
            # A server that writes its head and body apart would wait 40 ms for our acknowledgement.
            self._sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)

        def receive() -> bytes:
            self._sock.settimeout(deadline.left())  # so a server gains nothing by dripping bytes
            return self._sock.recv(CHUNK)

        return ByteStream(iter(receive, b""))

    def is_fit_for_reuse(self) -> bool:
        """Not if it is old, or the server has hung up or said more than its answer."""
        self._sock.settimeout(0)
        with suppress(OSError):
            try:
                self._sock.recv(1)
            except (BlockingIOError, ssl.SSLWantReadError):
                return time.monotonic() - self.used_at < MAX_IDLE_SECONDS
        return False


class Connections:
    """Any threads may share it."""

    def __init__(self, settings: FetchSettings) -> None:
        self._dialler = Dialler(settings)
        self._idle: list[Connection] = []
        self._room = MAX_IDLE
        self._lock = threading.Lock()

    def new(self, url: URL, deadline: Deadline) -> Connection:
        dialler, host, port = self._dialler, url.hostname, port_of(url)
        try:
            sock = dialler.connect(host, port, deadline)
        except TunnelRefusedError:
            # Many proxies tunnel only to port 443, and want plain requests by name. That lets them
            # choose the address, so it is done only where no choice could displease the guard.
            if url.protocol != "http:" or not dialler.guard.needs_no_look_up(host, port):
                raise
            return Connection(dialler.connect_to_proxy(deadline), url.origin, dialler.proxy)
        if url.protocol == "https:":
            sock = start_tls(sock, host, deadline)
        return Connection(sock, url.origin)

    def take_idle(self, origin: str) -> Connection | None:
        with self._lock:
            for connection in [each for each in self._idle if each.origin == origin]:
                self._idle.remove(connection)
                if connection.is_fit_for_reuse():
                    return connection
                connection.close()
        return None

    def keep(self, connection: Connection) -> None:
        connection.used_at = time.monotonic()
        with self._lock:
            self._idle.append(connection)
            self._trim()

    def close(self) -> None:
        with self._lock:
            self._room = 0
            self._trim()

    def _trim(self) -> None:
        while len(self._idle) > self._room:
            self._idle.pop(0).close()
