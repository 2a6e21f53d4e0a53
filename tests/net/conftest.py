"""Servers on loopback, and a fence that lets a test reach nothing else even if the guard fails."""

import errno
import os
import socket
import socketserver
import ssl
import subprocess
import sys
import threading
from base64 import b64decode
from contextlib import ExitStack, suppress
from copy import copy
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from page2md.net.settings import FetchSettings

LOOPBACK = "127.0.0.1"

# The same fence for a child process, which needs no names at all.
FENCED_COMMAND = """
import os, sys
ports = os.environ["TEST_PORTS"].split()
def fence(event, arguments):
    if event == "socket.getaddrinfo":
        raise OSError("the test looks up no names")
    if event == "socket.connect":
        host, port = arguments[1][:2]
        if host != "127.0.0.1" or str(port) not in ports:
            raise OSError("not a server of this test")
sys.addaudithook(fence)
"""
RUN_PAGE2MD = "from page2md.cli.app import main; main()"


@dataclass
class Network:
    """`names` is all of DNS. `dialled` lists every attempt to connect; only `ports` answer."""

    names: dict = field(default_factory=dict)
    looked_up: list = field(default_factory=list)
    dialled: list = field(default_factory=list)
    ports: set = field(default_factory=set)

    def getaddrinfo(self, name, port, *args, **keywords):
        self.looked_up.append(name)
        if name not in self.names:
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        found = self.names[name]
        addresses = found() if callable(found) else found
        return [(0, socket.SOCK_STREAM, 0, "", (address, port)) for address in addresses]

    def command(self, *arguments, code=RUN_PAGE2MD):
        """The command line and environment of a fenced Python."""
        environment = {**os.environ, "TEST_PORTS": " ".join(map(str, self.ports))}
        return [
            sys.executable,
            "-P",
            "-c",
            FENCED_COMMAND + code,
            *map(str, arguments),
        ], environment

    def run(self, *arguments, code=RUN_PAGE2MD):
        command, environment = self.command(*arguments, code=code)
        return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")


@pytest.fixture(autouse=True)
def network(monkeypatch):
    network = Network()
    real_connect = socket.socket.connect

    def connect(sock, address):
        network.dialled.append(address)
        if address[0] != LOOPBACK or address[1] not in network.ports:
            raise OSError(errno.ENETUNREACH, "Network is unreachable")
        real_connect(sock, address)

    monkeypatch.setattr(socket, "getaddrinfo", network.getaddrinfo)
    monkeypatch.setattr(socket.socket, "connect", connect)
    return network


class Handler(BaseHTTPRequestHandler):
    @property
    def protocol_version(self):
        return self.server.protocol

    def do_GET(self):
        self.server.requests.append(copy(self))  # a kept connection uses this object again
        route = self.server.routes.get(self.path, lambda request: request.reply(status=404))
        with suppress(OSError):  # the client has hung up
            route(self)

    do_POST = do_GET

    def reply(self, body=b"", status=200, type="text/html", **headers):
        body = body.encode() if isinstance(body, str) else body
        self.start(status, **{"Content_Type": type, "Content_Length": len(body), **headers})
        self.wfile.write(body)

    def start(self, status=200, **headers):
        self.send_response(status)
        for name, value in headers.items():
            if value is not None:
                self.send_header(name.replace("_", "-"), value)
        self.end_headers()

    def log_message(self, *arguments):
        pass


class Site(ThreadingHTTPServer):
    def __init__(self):
        super().__init__((LOOPBACK, 0), Handler)
        self.port = self.server_address[1]
        self.host = f"{LOOPBACK}:{self.port}"
        self.url = f"http://{self.host}"
        self.protocol = "HTTP/1.0"
        self.routes = {}
        self.requests = []
        self.connections = 0

    def server_bind(self):
        self.socket.bind(self.server_address)  # the base class would look our name up
        self.server_address = self.socket.getsockname()

    def verify_request(self, request, address):
        self.connections += 1
        return True

    def handle_error(self, request, address):
        if not isinstance(sys.exception(), OSError):
            super().handle_error(request, address)

    @property
    def paths(self):
        return [request.path for request in self.requests]

    def page(self, path, body=b"", **reply):
        return self.route(path, lambda request: request.reply(body, **reply))

    def redirect(self, path, location, status=302):
        return self.page(path, status=status, Location=location)

    def route(self, path, handle):
        self.routes[path] = handle
        return self.url + path


@pytest.fixture
def new_site(network):
    with ExitStack() as stack:

        def start(certificate=None):
            site = stack.enter_context(Site())
            if certificate:
                context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
                certificate.configure_cert(context)
                site.socket = context.wrap_socket(site.socket, server_side=True)
            network.ports.add(site.port)
            threading.Thread(target=site.serve_forever, args=(0.005,), daemon=True).start()
            stack.callback(site.shutdown)
            return site

        yield start


@pytest.fixture
def site(new_site):
    return new_site()


class Tunnel(socketserver.StreamRequestHandler):
    """Speaks HTTP's CONNECT and SOCKS5. Every host leads to loopback."""

    def handle(self):
        is_socks = self.rfile.read(1) == b"\x05"
        target = self.socks_target() if is_socks else self.http_target()
        self.server.targets.append(target)
        with socket.socket() as remote:
            remote.connect((LOOPBACK, int(target.rpartition(":")[2])))
            self.wfile.write(b"\5\0\0\1" + bytes(6) if is_socks else b"HTTP/1.1 200 OK\r\n\r\n")
            threading.Thread(target=self.copy, args=(self.request, remote), daemon=True).start()
            self.copy(remote, self.request)

    def http_target(self):
        first, *headers = iter(self.rfile.readline, b"\r\n")
        self.server.logins += [b64decode(line.split()[2]) for line in headers if b"Basic" in line]
        return first.split()[1].decode()

    def socks_target(self):
        if 2 in self.counted():
            self.wfile.write(b"\5\2"), self.rfile.read(1)
            self.server.logins.append(self.counted() + b":" + self.counted())
            self.wfile.write(b"\1\0")
        else:
            self.wfile.write(b"\5\0")
        assert self.rfile.read(4) == b"\5\1\0\1"
        return f"{socket.inet_ntoa(self.rfile.read(4))}:{int.from_bytes(self.rfile.read(2))}"

    def counted(self):
        return self.rfile.read(self.rfile.read(1)[0])

    @staticmethod
    def copy(source, target):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)


@pytest.fixture
def proxy(new_site):
    """A proxy that notes the `targets` that it is asked for, and the `logins`."""
    server = new_site()
    server.RequestHandlerClass, server.targets, server.logins = Tunnel, [], []
    return server


@pytest.fixture
def allowing(site):
    """Makes settings that open `site`, and no other port."""
    return lambda *others, **settings: FetchSettings(allow_hosts=[site.host, *others], **settings)


@pytest.fixture
def fetch(site):
    """`page2md.fetch`, with `site` open."""
    from page2md import fetch

    return lambda url, **options: fetch(url, **{"allow_hosts": [site.host], **options})
