import socket

import pytest

from scorekeeper.server.network import by_likelihood, listen


@pytest.mark.parametrize(
    ("adapters", "best"),
    [
        ({"docker0": "172.17.0.1", "wlan0": "172.20.10.2"}, "wlan0"),
        ({"podman0": "10.88.0.1", "wlp3s0": "172.20.10.2"}, "wlp3s0"),
        ({"lxdbr0": "10.0.3.1", "enp2s0": "10.1.1.20"}, "enp2s0"),
        ({"utun3": "10.8.0.2", "bridge100": "192.168.64.1", "en0": "10.9.0.7"}, "en0"),
        (
            {
                "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
                "Intel(R) Wi-Fi 6": "192.168.86.4",
            },
            "Intel(R) Wi-Fi 6",
        ),
        ({"eth0": "100.64.0.9", "eth1": "192.168.1.20"}, "eth1"),
        ({"tailscale0": "100.64.0.9"}, "tailscale0"),
    ],
)
def test_the_home_network_comes_before_vpns_and_containers(adapters, best):
    ranked = by_likelihood(adapters.items())
    assert (ranked[0], set(ranked)) == (adapters[best], set(adapters.values()))


def test_addresses_that_no_phone_can_reach_are_left_out():
    assert by_likelihood([("lo", "127.0.0.1"), ("eth0", "169.254.7.7")]) == []


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="This machine has no IPv6.")
def test_every_ipv6_address_includes_the_ipv4_ones_that_the_banner_prints():
    six, four = listen("::", [0])
    with six, four, socket.create_connection(("127.0.0.1", six.getsockname()[1])):
        visitor, address = four.accept()
        visitor.close()
    assert address[0] == "127.0.0.1"
