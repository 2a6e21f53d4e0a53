"""Nothing here connects: addresses are judged as values, and names come from a fake resolver."""

import socket
from ipaddress import ip_address, ip_network
from types import SimpleNamespace

import pytest

from page2md import FetchError, FetchProtectionError, OptionError
from page2md.guard import block_reason, check_url

PUBLIC = "93.184.215.14"


@pytest.fixture(autouse=True)
def dns(monkeypatch):
    dns = SimpleNamespace(names={}, looked_up=[])

    def getaddrinfo(name, port, **keywords):
        dns.looked_up.append(name)
        if name not in dns.names:
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return [(0, socket.SOCK_STREAM, 0, "", (address, port)) for address in dns.names[name]]

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)
    return dns


@pytest.mark.parametrize(
    ("network_range", "reason"),
    [
        ("0.0.0.0/8", "unspecified"),
        ("10.0.0.0/8", "private"),
        ("100.64.0.0/10", "CGNAT"),
        ("127.0.0.0/8", "loopback"),
        ("169.254.0.0/16", "link-local"),
        ("172.16.0.0/12", "private"),
        ("192.168.0.0/16", "private"),
        ("192.0.0.0/24", "reserved"),
        ("198.18.0.0/15", "benchmarking"),
        ("203.0.113.0/24", "documentation"),
        ("224.0.0.0/4", "multicast"),
        ("240.0.0.0/4", "reserved"),
        ("::/128", "unspecified"),
        ("::1/128", "loopback"),
        ("::ffff:0:0/96", "IPv4-mapped"),
        ("64:ff9b:1::/48", "reserved"),
        ("2001::/32", "reserved"),
        ("fc00::/7", "unique-local"),
        ("fe80::/10", "link-local"),
        ("fec0::/10", "reserved"),
        ("ff00::/8", "multicast"),
    ],
)
def test_a_range_is_blocked_from_its_first_address_to_its_last(network_range, reason):
    addresses = ip_network(network_range)
    assert reason in block_reason(addresses[0])
    assert reason in block_reason(str(addresses[-1]))


@pytest.mark.parametrize(
    "address",
    """1.0.0.0 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 126.255.255.255 128.0.0.0
    169.253.255.255 169.255.0.0 172.15.255.255 172.32.0.0 192.167.255.255 192.169.0.0
    223.255.255.255 2606:4700::1111 [2a00:1450::1] 64:ff9b::808:808 2002:808:808::1""".split(),  # noqa: SIM905
)
def test_the_neighbours_of_blocked_ranges_are_public(address):
    assert block_reason(address) is None


def test_the_rule_is_for_addresses_only():
    assert block_reason("fe80::1%eth0") == "a link-local address"
    assert block_reason(ip_address("10.1.2.3")) == "a private address"
    with pytest.raises(OptionError, match="not an IP address"):
        block_reason("example.com")


@pytest.mark.parametrize(
    "host",
    [
        *("2130706433", "0x7f000001", "017700000001", "127.1", "0x7f.1", "0177.0.0.1", "0"),
        *(
            "127.0.0.1.",
            "%31%32%37.0.0.1",
            "１２７。０。０。１",
            "2852039166",
            "public.test@10.0.0.1",
        ),
        *("[::1]", "[0:0:0:0:0:0:0:1]", "[::]", "[::127.0.0.1]", "[::ffff:0:10.0.0.1]"),
        *("[::ffff:127.0.0.1]", "[::ffff:a9fe:a9fe]", "[::ffff:8.8.8.8]"),
        *("[64:ff9b::10.0.0.1]", "[64:ff9b::a9fe:a9fe]", "[2002:7f00:1::]"),
        *("localhost", "LOCALHOST.", "app.localhost", "ⓛocalhost", "10.0.0.1\\@public.test"),
        *("metadata", "metadata.", "Metadata.Google.Internal", "metadata.google.internal."),
    ],
)
def test_every_spelling_is_refused_without_a_look_up(host, dns):
    with pytest.raises(FetchProtectionError, match="allow_hosts"):
        check_url(f"http://{host}/")
    assert dns.looked_up == []


@pytest.mark.parametrize(
    "url", ["file:///notes.html", "ftp://a.test/", "data:text/html,x", "ws://a"]
)
def test_only_http_and_https_pass(url):
    with pytest.raises(FetchProtectionError, match="only http and https"):
        check_url(url)


@pytest.mark.parametrize("url", ["", "example.com", "http://", "http://a b/", "http://a:99999/"])
def test_a_malformed_url_is_an_error(url):
    with pytest.raises(FetchError, match="not a valid URL"):
        check_url(url)


def test_a_name_is_judged_by_all_of_its_addresses(dns):
    dns.names = {"good.test": [PUBLIC, "2606:4700::1"], "mixed.test": [PUBLIC, "10.0.0.7"]}
    assert check_url("https://good.test/") == [PUBLIC, "2606:4700::1"]
    with pytest.raises(FetchProtectionError, match=r"mixed\.test resolves to 10\.0\.0\.7, a priv"):
        check_url("https://mixed.test/")
    with pytest.raises(FetchError, match=r"cannot look up none\.test"):
        check_url("https://none.test/")


@pytest.mark.parametrize(
    ("allowed", "opened", "still_refused"),
    [
        ("Wiki.Test.", "wiki.test", "other.test"),
        ("wiki.test", "wiki.test:8080", "10.0.0.7"),
        ("wiki.test:8080", "wiki.test:8080", "wiki.test"),
        ("10.0.0.0/24", "wiki.test", "10.0.1.1"),
        ("10.0.0.7", "167772167", "10.0.0.8"),
        ("10.0.0.7:80", "10.0.0.7", "10.0.0.7:81"),
        ("fd00::/8", "[fd00::1]", "10.0.0.7"),
        ("::1", "[::1]", "127.0.0.1"),
        ("[::1]:8000", "[::1]:8000", "[::1]"),
        ("localhost", "localhost", "app.localhost"),
        ("0.0.0.0/0", "10.0.0.7", "metadata"),
    ],
)
def test_allowing_opens_only_what_it_names(allowed, opened, still_refused, dns):
    dns.names = {name: ["10.0.0.7"] for name in ("wiki.test", "other.test", "localhost")}
    assert check_url(f"http://{opened}/", allow_hosts=[allowed])
    with pytest.raises(FetchProtectionError):
        check_url(f"http://{still_refused}/", allow_hosts=[allowed])


@pytest.mark.parametrize(
    "allowed",
    ["wiki.test", None, [""], ["*"], ["a,b"], ["http://a/"], ["10.0.0.0/33"], [None], [5]],
)
def test_a_bad_allowance_is_an_option_error(allowed):
    with pytest.raises(OptionError):
        check_url(f"http://{PUBLIC}/", allow_hosts=allowed)
