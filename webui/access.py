"""Under which names the pages answer, and who may read, change or take a model."""

import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address

from flask import abort, current_app

HOST = "127.0.0.1"
READ_ONLY = "This server is read-only. Its owner can start it with --writable."


@dataclass(frozen=True)
class Access:
    """`host` is where the server listens, as the owner wrote it.

    A visitor must know the `token`, if there is one. `proxy_names` lead here through a proxy.
    """

    host: str = HOST
    writable: bool = False
    token: str | None = None
    proxy_names: tuple[str, ...] = ()

    @property
    def is_local(self) -> bool:
        address = _address(self.host)
        return address.is_loopback if address else self.host.lower() == "localhost"

    @property
    def read_only(self) -> bool:
        return not (self.is_local or self.writable)

    @property
    def is_everywhere(self) -> bool:
        address = _address(self.host)
        return bool(address and address.is_unspecified)

    def answers_to(self, name: str) -> bool:
        """A foreign site can point a name of its own at this machine, but never a bare address."""
        if self.is_everywhere and (_address(name) or name == socket.gethostname().lower()):
            return True
        return name in (HOST, "localhost", self.host.lower(), *self.proxy_names)


LOCAL = Access()


def require_writable() -> None:
    if current_app.config["ACCESS"].read_only:
        abort(403, READ_ONLY)


def _address(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None
