"""Sockets to the very addresses that the guard checked, directly or through the caller's proxy."""

import socket
import ssl
from collections.abc import Callable
from functools import lru_cache, partial

from page2md.errors import FetchError
from page2md.guard import Guard, look_up
from page2md.net.http.answers import TemporaryError
from page2md.net.http.deadline import Deadline, in_background
from page2md.net.http.tunnel import Proxy
from page2md.net.settings import FetchSettings


class Dialler:
    def __init__(self, settings: FetchSettings) -> None:
        self.guard = Guard(settings.allow_hosts)
        self.proxy = Proxy(settings.proxy) if settings.proxy else None

    def connect(self, host: str, port: int, deadline: Deadline) -> socket.socket:
        """The name is looked up once, by the guard."""
        try:
            addresses = _looked_up(host, partial(self.guard.addresses_of, host, port), deadline)
        except FetchError:
            if not (self.proxy and self.guard.opens_name(host, port)):
                raise
            addresses = [host]  # where only the proxy can look it up, and any address will do
        reach = self._tunnel if self.proxy else _connect_to
        return _first_reached(f"{host}:{port}", addresses, port, deadline, reach)

    def connect_to_proxy(self, deadline: Deadline) -> socket.socket:
        """The caller chose the proxy, so the guard does not judge its address."""
        assert self.proxy
        host, port = self.proxy.host, self.proxy.port
        addresses = _looked_up(f"the proxy {host}", partial(look_up, host, port), deadline)
        return _first_reached(f"the proxy {host}:{port}", addresses, port, deadline, _connect_to)

    def _tunnel(self, address: str, port: int, deadline: Deadline) -> socket.socket:
        assert self.proxy
        sock = self.connect_to_proxy(deadline)
        try:
            self.proxy.open_tunnel(sock, address, port, deadline)
        except BaseException:
            sock.close()
            raise
        return sock


def _looked_up(name: str, find: Callable[[], list[str]], deadline: Deadline) -> list[str]:
    try:
        # A look-up cannot be given a timeout, only left behind.
        return in_background(find).result(deadline.left())
    except socket.gaierror as error:
        kind = TemporaryError if error.errno == socket.EAI_AGAIN else FetchError
        raise kind(f"cannot look up {name}: {error.strerror}") from error


def _first_reached(
    name: str,
    addresses: list[str],
    port: int,
    deadline: Deadline,
    reach: Callable[[str, int, Deadline], socket.socket],
) -> socket.socket:
    *others, last = addresses
    for address in others:
        try:
            with (share := Deadline(deadline.left() / 3)).running():
                return reach(address, port, share)
        except (OSError, FetchError):
            continue
    try:
        return reach(last, port, deadline)
    except TimeoutError:
        raise
    except OSError as error:
        raise TemporaryError(f"cannot connect to {name}: {error.strerror}") from error


def _connect_to(address: str, port: int, deadline: Deadline) -> socket.socket:
    sock = socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET)
    try:
        sock.settimeout(deadline.left())
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        sock.connect((address, port))
    except BaseException:
        sock.close()
        raise
    return sock


def start_tls(sock: socket.socket, host: str, deadline: Deadline) -> socket.socket:
    """Take over `sock`. The certificate must name `host`, whatever address was reached."""
    context = _tls_context(ssl.get_default_verify_paths())
    try:
        with sock:  # wrapping it leaves this object with nothing to close
            sock.settimeout(deadline.left())  # it bounds the whole handshake
            return context.wrap_socket(sock, server_hostname=host.strip("[]").rstrip("."))
    except ssl.SSLCertVerificationError as error:
        raise FetchError(f"bad TLS certificate for {host}: {error.verify_message}") from error
    except ssl.SSLError as error:
        kind = TemporaryError if isinstance(error, ssl.SSLEOFError) else FetchError
        raise kind(f"TLS with {host} failed: {error.reason}") from error


@lru_cache(maxsize=1)
def _tls_context(trusted: ssl.DefaultVerifyPaths) -> ssl.SSLContext:
    """Loading certificates is slow, so it is done again only if SSL_CERT_FILE names others."""
    return ssl.create_default_context()
