"""Which port to listen on, and at which address phones can reach it."""

import errno
import os
import socket
import sys
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, ip_network

import ifaddr

FIRST_PORT = 8500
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


def allow_open_sockets(count: int) -> None:
    """Most systems start a program with room for only 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = count + 200 if most == resource.RLIM_INFINITY else min(count + 200, most)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, wanted), most))


def listen(host: str, ports: Iterable[int]) -> socket.socket:
    """A socket on the first of the ports that is free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    taken = OSError(errno.EADDRINUSE, os.strerror(errno.EADDRINUSE))
    for port in ports:
        try:
            listener = socket.create_server((host, port), family=family, backlog=2048)
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise
            taken = error
        else:
            # Accepted sockets inherit this; without it each reply waits 40 ms for an ACK.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise taken
