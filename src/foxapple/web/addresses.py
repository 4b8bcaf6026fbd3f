"""Where the server can be reached, and which names and origins it answers to."""

from __future__ import annotations

import ipaddress
import re
import socket
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import urlsplit

import ifaddr

from foxapple.core.errors import OptionError, quote

_AUTHORITY = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::([0-9]{1,5}))?")
_PATH = re.compile(r"(?:/[A-Za-z0-9_~-][A-Za-z0-9._~-]*)*")
_VIRTUAL = re.compile(r"docker|br-|bridge|veth|virbr|vmnet|vbox|virtual|tun|tap|wg|wsl|vpn", re.I)
_DEFAULT_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True, slots=True)
class ServerAddress:
    """`host` and `port` are what the server listens on."""

    host: str
    port: int
    public_url: str | None = None

    @property
    def public_name(self) -> str | None:
        return urlsplit(self.public_url or "").hostname

    @property
    def path(self) -> str:
        """The public address's path, such as ``/games``, or nothing."""
        return urlsplit(self.public_url or "").path

    @property
    def everywhere(self) -> bool:
        address = read_ip(self.host)
        return address is not None and address.is_unspecified

    @property
    def on_network(self) -> bool:
        return not is_loopback(self.host)

    @property
    def local_url(self) -> str:
        loopback = "::1" if ":" in self.host else "127.0.0.1"
        return self._url(loopback if self.everywhere else self.host)

    def network_url(self) -> str | None:
        """Looked up each time, since a laptop moves between networks."""
        host = home_address() if self.everywhere else self.host
        return self._url(host) if host and self.on_network else None

    def answers_to(self, authority: str) -> bool:
        """A name that someone else controls could be pointed at this machine; numbers cannot."""
        name = host_name(authority)
        if name is None:
            return False
        if is_loopback(name) or name == self.public_name:
            return True
        if not self.on_network:
            return False
        machine = socket.gethostname().lower().removesuffix(".local")
        return read_ip(name) is not None or name in (self.host.lower(), machine, f"{machine}.local")

    def trusts(self, origin: str, authority: str) -> bool:
        """Whether a page from `origin` is our own, given a host that we answer to."""
        public = self.public_url and self.public_url.removesuffix(self.path)
        own = (f"http://{authority}".lower(), f"https://{authority}".lower(), public)
        return origin.lower() in own

    def _url(self, host: str) -> str:
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"


def read_public_url(text: str) -> str:
    """Return the address as browsers write it, with no default port and no last slash."""
    try:
        parts = urlsplit(text.strip())
        name = (parts.hostname or "").encode("idna").decode()
        authority = f"[{name}]" if ":" in name else name
        if parts.port not in (None, _DEFAULT_PORTS[parts.scheme]):
            authority += f":{parts.port}"
        path, extras = parts.path.rstrip("/"), parts.query or parts.fragment or parts.username
        if host_name(authority) and _PATH.fullmatch(path) and not extras:
            return f"{parts.scheme}://{authority}{path}"
    except (ValueError, KeyError):
        pass
    raise OptionError("error.serve.public-url", text=quote(text))


def host_name(authority: str) -> str | None:
    found = _AUTHORITY.fullmatch(authority.lower())
    return (found[1] or found[2]) if found else None


@lru_cache(maxsize=1024)
def read_ip(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if address.version == 6 else address


def is_loopback(host: str) -> bool:
    address = read_ip(host)
    return address.is_loopback if address else host.lower() == "localhost"


def home_address() -> str | None:
    """The address that a phone on the same Wi-Fi most likely reaches. Nothing is sent."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = bool(_VIRTUAL.search(adapter.nice_name))
        for text in (ip.ip for ip in adapter.ips if isinstance(ip.ip, str)):
            address = ipaddress.IPv4Address(text)
            if not (address.is_loopback or address.is_link_local or address.is_unspecified):
                unusual = not text.startswith("192.168."), not text.startswith("10.")
                ranked.append((virtual, not address.is_private, unusual, text))
    return min(ranked)[-1] if ranked else None
