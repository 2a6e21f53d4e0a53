"""Sockets to the very addresses that the guard checked, with one deadline over all they do."""

import socket
import ssl
from functools import lru_cache
from typing import Any

from page2md.errors import FetchError
from page2md.guard import Guard
from page2md.net.http.answers import TemporaryError
from page2md.net.http.deadline import Deadline, in_background


class _TimedSocket(socket.socket):
    """Each read gets only the time that is left, so a server gains nothing by dripping bytes."""

    deadline: Deadline

    def recv_into(self, *args: Any, **keywords: Any) -> int:
        self.settimeout(self.deadline.left())
        return super().recv_into(*args, **keywords)


class _TimedTlsSocket(_TimedSocket, ssl.SSLSocket):
    pass


def connect(host: str, port: int, guard: Guard, deadline: Deadline) -> socket.socket:
    """Try each address of `host` in turn. The name is looked up once, by the guard."""
    try:
        # A look-up cannot be given a timeout, only left behind.
        *others, last = in_background(lambda: guard.addresses_of(host, port)).result(
            deadline.left()
        )
    except socket.gaierror as error:
        kind = TemporaryError if error.errno == socket.EAI_AGAIN else FetchError
        raise kind(f"cannot look up {host}: {error.strerror}") from error
    for address in others:
        try:
            return _connect_to(address, port, deadline, deadline.left() / 3)
        except OSError:
            continue
    try:
        return _connect_to(last, port, deadline, deadline.left())
    except TimeoutError:
        raise
    except OSError as error:
        raise TemporaryError(f"cannot connect to {host}:{port}: {error.strerror}") from error


def _connect_to(address: str, port: int, deadline: Deadline, seconds: float) -> socket.socket:
    sock = _TimedSocket(socket.AF_INET6 if ":" in address else socket.AF_INET)
    sock.deadline = deadline
    try:
        sock.settimeout(seconds)
        sock.connect((address, port))
    except BaseException:
        sock.close()
        raise
    return sock


def start_tls(sock: socket.socket, host: str, deadline: Deadline) -> socket.socket:
    """Take over `sock`. The certificate must name `host`, whatever address was reached."""
    context = _tls_context(ssl.get_default_verify_paths())
    try:
        sock.settimeout(deadline.left())  # it bounds the whole handshake
        secured = context.wrap_socket(sock, server_hostname=host.strip("[]").rstrip("."))
    except ssl.SSLCertVerificationError as error:
        raise FetchError(f"bad TLS certificate for {host}: {error.verify_message}") from error
    except ssl.SSLError as error:
        kind = TemporaryError if isinstance(error, ssl.SSLEOFError) else FetchError
        raise kind(f"TLS with {host} failed: {error.reason}") from error
    assert isinstance(secured, _TimedTlsSocket)
    secured.deadline = deadline
    return secured


@lru_cache(maxsize=1)
def _tls_context(trusted: ssl.DefaultVerifyPaths) -> ssl.SSLContext:
    """Loading certificates is slow, so it is done again only if SSL_CERT_FILE names others."""
    context = ssl.create_default_context()
    context.sslsocket_class = _TimedTlsSocket
    return context
