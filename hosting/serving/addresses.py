"""The names by which a server without `PORTAL_URL` can be reached."""

import socket

import ifaddr

EVERYWHERE = ("0.0.0.0", "::")


def reachable_at(host: str) -> list[str]:
    """Hosts as an address spells them, the one to tell other people first."""
    if host not in EVERYWHERE:
        return [_spelled(host)]
    own = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    version_4 = sorted(
        (ip for ip in own if isinstance(ip, str)), key=lambda ip: ip.startswith("127.")
    )
    version_6 = [_spelled(ip[0]) for ip in own if not isinstance(ip, str)]
    name = socket.gethostname().lower()
    return [*version_4, *version_6, name, f"{name}.local", _spelled(host)]


def _spelled(host: str) -> str:
    return f"[{host}]" if ":" in host else host
