"""What may be fetched: http and https URLs whose host has only public addresses.

Hosts are read as browsers read them, so `2130706433` and `0x7f.1` are both 127.0.0.1. The ranges
are listed here because the standard library's idea of "global" changes between its releases.
"""

import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from ada_url import URL

from page2md.errors import FetchError, FetchProtectionError, OptionError

__all__ = ["block_reason", "check_url"]

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network

_PORTS = {"http:": 80, "https:": 443}

# The first match names the reason.
_BLOCKED = {
    ip_network(network): reason
    for network, reason in {
        "0.0.0.0/8": "an unspecified address",
        "10.0.0.0/8": "a private address",
        "100.64.0.0/10": "a shared (CGNAT) address",
        "127.0.0.0/8": "a loopback address",
        "168.63.129.16/32": "a cloud's metadata address",
        "169.254.0.0/16": "a link-local address",
        "172.16.0.0/12": "a private address",
        "192.0.0.0/24": "a reserved address",
        "192.0.2.0/24": "a documentation address",
        "192.88.99.0/24": "a reserved address",
        "192.168.0.0/16": "a private address",
        "198.18.0.0/15": "a benchmarking address",
        "198.51.100.0/24": "a documentation address",
        "203.0.113.0/24": "a documentation address",
        "224.0.0.0/4": "a multicast address",
        "240.0.0.0/4": "a reserved address",
        "::/128": "an unspecified address",
        "::1/128": "a loopback address",
        "::ffff:0:0/96": "an IPv4-mapped address",
        "2001::/23": "a reserved address",
        "2001:db8::/32": "a documentation address",
        "3fff::/20": "a documentation address",
        "fc00::/7": "a unique-local address",
        "fe80::/10": "a link-local address",
        "ff00::/8": "a multicast address",
        # All that lies outside 2000::/3, the only block given out for the internet.
        "::/3": "a reserved address",
        "4000::/2": "a reserved address",
        "8000::/1": "a reserved address",
    }.items()
}
_NAT64 = ip_network("64:ff9b::/96")
_METADATA_NAMES = ("metadata", "metadata.google.internal")
_WITH_PORT = re.compile(r"(\[.*\]|[^:]*):([0-9]{1,5})")


def check_url(url: str, allow_hosts: Iterable[str] = ()) -> list[str]:
    """Check `url` without fetching it, and return the addresses of its host.

    Raises FetchProtectionError if it is refused. Connect to one of the addresses returned: a
    second look-up of the name may give others.
    """
    target = parse_url(url)
    try:
        return Guard(allow_hosts).addresses_of(target.hostname, port_of(target))
    except socket.gaierror as error:
        raise FetchError(f"cannot look up {target.hostname}: {error.strerror}") from error


def block_reason(address: str | Address) -> str | None:
    """Why `address` is not public, such as "a loopback address"; None if it is."""
    parsed = _parse_host(str(address))
    if not isinstance(parsed, Address):
        raise OptionError(f"{address!r} is not an IP address")
    if isinstance(parsed, IPv6Address):
        inner = IPv4Address(parsed.packed[-4:]) if parsed in _NAT64 else parsed.sixtofour
        if inner is not None:
            reason = block_reason(inner)
            return reason and f"{reason} ({inner}) spelled as IPv6"
    return next((reason for network, reason in _BLOCKED.items() if parsed in network), None)


def parse_url(url: str, base: str | None = None) -> URL:
    """The URL as a browser reads it, provided that it is http or https."""
    try:
        parsed = URL(url, base)
    except ValueError:
        raise FetchError("not a valid URL; give a full one, such as https://example.com/") from None
    if parsed.protocol not in _PORTS:
        raise FetchProtectionError(
            f"refused: only http and https URLs are fetched, not {parsed.protocol[:-1]:.40}"
        )
    return parsed


def port_of(url: URL) -> int:
    return int(url.port or _PORTS[url.protocol])


class Guard:
    """The rule for hosts, with the exceptions that `allow_hosts` names."""

    def __init__(self, allow_hosts: Iterable[str] = ()) -> None:
        if isinstance(allow_hosts, str) or not isinstance(allow_hosts, Iterable):
            raise OptionError(f"`allow_hosts` must be a list of hosts, not {allow_hosts!r}")
        self._allowed = [_parse_allowed(entry) for entry in allow_hosts]

    def addresses_of(self, hostname: str, port: int) -> list[str]:
        """Where `hostname` may be reached. One address that is not public refuses them all."""
        host = _parse_host(hostname)
        if host is None:
            raise FetchError(f"{hostname!r} is not a host name")
        if isinstance(host, Address):
            if (reason := block_reason(host)) and not self._allows(host, port):
                raise _refusal(host, f"is {reason}")
            return [str(host)]
        if self._allows(host, port):
            return look_up(hostname, port)
        if host.rpartition(".")[2] == "localhost":
            raise _refusal(host, "names this machine")
        if host in _METADATA_NAMES:
            raise _refusal(host, "names a cloud's metadata service")
        addresses = look_up(hostname, port)
        for address in map(ip_address, addresses):
            if (reason := block_reason(address)) and not self._allows(address, port):
                raise _refusal(host, f"resolves to {address}, {reason}")
        return addresses

    def opens_name(self, hostname: str, port: int) -> bool:
        """Whether `allow_hosts` opens this name, whatever its addresses."""
        host = _parse_host(hostname)
        return isinstance(host, str) and self._allows(host, port)

    def needs_no_look_up(self, hostname: str, port: int) -> bool:
        """Whether the host would be judged the same, whoever looked it up."""
        return isinstance(_parse_host(hostname), Address) or self.opens_name(hostname, port)

    def _allows(self, host: str | Address, port: int) -> bool:
        return any(
            host == allowed
            if isinstance(host, str) or isinstance(allowed, str)
            else host in allowed
            for allowed, only_port in self._allowed
            if only_port in (None, port)
        )


def _refusal(host: str | Address, finding: str) -> FetchProtectionError:
    return FetchProtectionError(
        f'refused: {host} {finding}; to fetch from it, pass `allow_hosts=["{host}"]`'
    )


def look_up(name: str, port: int) -> list[str]:
    """The addresses of a host, unchecked."""
    if isinstance(address := _parse_host(name), Address):
        return [str(address)]
    try:
        found = socket.getaddrinfo(name, port, type=socket.SOCK_STREAM)
    except UnicodeError:
        raise FetchError(f"{name!r} is not a host name") from None
    return list(dict.fromkeys(str(entry[4][0]) for entry in found))


def _parse_host(text: str) -> str | Address | None:
    """An address, or a name in lower case with no final dot; None if `text` is neither."""
    try:
        if ":" in text:
            return IPv6Address(text.removeprefix("[").removesuffix("]"))
        url = URL(f"http://{text}/")
    except ValueError:
        return None
    if re.search(r"[/\\?#@*,]", text):
        return None
    try:
        return IPv4Address(url.hostname)
    except ValueError:
        return url.hostname.rstrip(".")


def _parse_allowed(entry: object) -> tuple[str | Network, int | None]:
    text = str(entry) if isinstance(entry, str | Address | Network) else ""
    port = None
    if with_port := _WITH_PORT.fullmatch(text):
        text, port = with_port[1], int(with_port[2])
    host = _parse_host(text)
    if isinstance(host, str):
        return host, port
    try:
        return ip_network(text if host is None else host, strict=False), port
    except ValueError:
        raise OptionError(
            "an allowed host must be a name, an address or a range, such as wiki.example,"
            f" 127.0.0.1:8000 or 10.0.0.0/8, not {entry!r}"
        ) from None
