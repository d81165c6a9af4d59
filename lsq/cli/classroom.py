"""Find this machine's address on the local network, from its own interfaces alone."""

import socket
from ipaddress import ip_address

import psutil

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "vEthernet", "VirtualBox", "VMware")


def addresses() -> list[str]:
    """The likeliest first: a real interface, with a private address."""
    states = psutil.net_if_stats()
    found = [
        (name.startswith(_VIRTUAL), not address.is_private, str(address))
        for name, entries in psutil.net_if_addrs().items()
        if name in states and states[name].isup
        for address in (ip_address(entry.address) for entry in entries if entry.family == socket.AF_INET)
        if not (address.is_loopback or address.is_link_local)
    ]
    return [address for *_, address in sorted(found)]
