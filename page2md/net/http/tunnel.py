"""Asks the caller's proxy for a connection to an address, so that the proxy looks up no name."""

import socket
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import unquote_to_bytes

from ada_url import URL

from page2md.errors import FetchError
from page2md.net.http.answers import TemporaryError, status_name
from page2md.net.http.credentials import basic_login
from page2md.net.http.deadline import Deadline
from page2md.net.http.message import Malformed, read_head
from page2md.transfer.byte_stream import ByteStream

# RFC 1928 and RFC 1929.
SOCKS_NO_LOGIN = b"\x05\x00"
SOCKS_CONNECT = b"\x05\x01\x00"
_SOCKS_LOGIN = b"\x05\x02"
_IPV4, _NAME, _IPV6 = 1, 3, 4


class TunnelRefusedError(FetchError):
    """The proxy will not connect to this address or port."""


class Proxy:
    def __init__(self, url: str) -> None:
        self._url = URL(url)
        self.is_http = self._url.protocol == "http:"
        self.host = self._url.hostname.strip("[]")
        self.port = int(self._url.port or (80 if self.is_http else 1080))
        login = basic_login(self._url)
        self.login_line = f"Proxy-Authorization: {login}\r\n" if login else ""

    def open_tunnel(self, sock: socket.socket, address: str, port: int, deadline: Deadline) -> None:
        """`sock` is connected to the proxy. From now on it leads to `address`."""

        def receive() -> bytes:
            sock.settimeout(deadline.left())
            return sock.recv(1)  # no more, as what follows the reply is not ours to read

        replies = ByteStream(iter(receive, b""))
        try:
            if self.is_http:
                self._connect_by_http(sock, replies, address, port)
            else:
                self._connect_by_socks(sock, replies, address, port)
        except (Malformed, ConnectionError) as error:
            raise TemporaryError("the proxy gave no valid answer") from error

    def _connect_by_http(
        self, sock: socket.socket, replies: ByteStream, address: str, port: int
    ) -> None:
        target = f"[{address}]:{port}" if ":" in address else f"{address}:{port}"
        request = f"CONNECT {target} HTTP/1.1\r\nHost: {target}\r\n{self.login_line}\r\n"
        sock.sendall(request.encode())
        if not 200 <= (status := read_head(replies).status) < 300:
            kind = TemporaryError if status in (502, 503, 504) else TunnelRefusedError
            raise kind(f"the proxy answered {status_name(status)} to CONNECT {target}")

    def _connect_by_socks(
        self, sock: socket.socket, replies: ByteStream, address: str, port: int
    ) -> None:
        sock.sendall(b"\x05\x02\x00\x02" if self.login_line else b"\x05\x01\x00")
        if (method := replies.take(2)) == _SOCKS_LOGIN:
            login = map(unquote_to_bytes, (self._url.username, self._url.password))
            sock.sendall(b"\x01" + b"".join(map(_counted, login)))
            if replies.take(2)[1:] != b"\0":
                raise FetchError("the proxy refused the user name and password")
        elif method != SOCKS_NO_LOGIN:
            raise FetchError("the proxy wants a login, or does not speak SOCKS5")
        sock.sendall(SOCKS_CONNECT + _socks_address(address) + port.to_bytes(2))
        if len(reply := replies.take(4)) < 4 or reply[1] != 0:
            raise TemporaryError(f"the proxy could not connect to {address}, port {port}")
        size = {_IPV4: 4, _IPV6: 16}.get(reply[3]) or int.from_bytes(replies.take(1))
        replies.take(size + 2)  # the address and port that the proxy connected from


def _socks_address(address: str) -> bytes:
    with suppress(ValueError):
        parsed = ip_address(address)
        return bytes([_IPV4 if parsed.version == 4 else _IPV6]) + parsed.packed
    return bytes([_NAME]) + _counted(address.encode())


def _counted(text: bytes) -> bytes:
    return len(text[:255]).to_bytes() + text[:255]
