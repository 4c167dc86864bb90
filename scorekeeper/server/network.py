"""Which port to listen on, and at which address phones can reach it."""

import errno
import os
import socket
import sys
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, ip_address, ip_network

import ifaddr

FIRST_PORT = 8500
_OTHER_FILES = 100
_MOST_ON_A_MAC = 10_240
MOST_ON_WINDOWS = 500  # Its `select` fails at 513 sockets, and that ends the event loop.
_VIRTUAL = (
    "docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtual", "hyper-v", "wsl",
    "tun", "tap", "wg", "tailscale", "zt", "zerotier", "vpn", "bridge", "ppp",
    "podman", "cni", "lxc", "lxd", "incus",
)  # fmt: skip
_HOME_NETWORKS = [ip_network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def lan_addresses() -> list[str]:
    """This computer's addresses, likeliest first. No packet is sent to find them."""
    return by_likelihood(
        (adapter.nice_name, address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    )


def by_likelihood(adapters: Iterable[tuple[str, str]]) -> list[str]:
    ranked = []
    for name, text in adapters:
        address = IPv4Address(text)
        if not (address.is_loopback or address.is_link_local):
            is_virtual = any(word in name.lower() for word in _VIRTUAL)
            elsewhere = [address not in network for network in _HOME_NETWORKS]
            ranked.append((is_virtual, elsewhere, text))
    return [text for _, _, text in sorted(ranked)]


def allow_open_sockets(streams: int) -> None:
    """Most systems start a program with room for only 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * streams + _OTHER_FILES
        # A Mac names no hard limit, but refuses more than its kernel's.
        for count in (wanted, most, _MOST_ON_A_MAC):
            with suppress(ValueError, OSError):
                if now < count <= wanted:
                    resource.setrlimit(resource.RLIMIT_NOFILE, (count, most))
                    break


def most_connections() -> int:
    """That this process can hold."""
    if sys.platform == "win32":
        return MOST_ON_WINDOWS
    import resource

    files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return sys.maxsize if files == resource.RLIM_INFINITY else max(files - _OTHER_FILES, files // 2)


def most_streams(wanted: int) -> int:
    """However many pages are open, there must be connections left for saves."""
    return min(wanted, most_connections() - min(100, most_connections() // 2))


def listen(host: str, ports: Iterable[int]) -> list[socket.socket]:
    """Sockets on the first of the ports that is free."""
    taken = OSError(errno.EADDRINUSE, os.strerror(errno.EADDRINUSE))
    for port in ports:
        try:
            return _listen_at(host, port)
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise
            taken = error
    raise taken


def is_everywhere(listener: socket.socket) -> bool:
    return ip_address(listener.getsockname()[0]).is_unspecified


def _listen_at(host: str, port: int) -> list[socket.socket]:
    """`::` takes in IPv4 too, by a socket of its own, on which visitors keep their addresses."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=2048)
    # Accepted sockets inherit this; without it each reply waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if family == socket.AF_INET or not is_everywhere(listener):
        return [listener]
    try:
        return [listener, *_listen_at("0.0.0.0", listener.getsockname()[1])]
    except OSError:
        listener.close()
        raise
