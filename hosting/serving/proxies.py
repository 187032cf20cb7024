"""The caller's own address and scheme, from behind `PORTAL_PROXY_COUNT` proxies."""

from collections.abc import Mapping
from ipaddress import ip_address
from typing import Any

from django.conf import settings


def as_the_caller_sent_it(scope: Mapping[str, Any]) -> dict[str, Any]:
    seen = dict(scope)
    # The server speaks no TLS itself, so an https address means that a proxy has ended it.
    is_secure = settings.IS_HTTPS
    if settings.PROXY_COUNT:
        # Counted from the right: Daphne's `--proxy-headers` trusts the leftmost, which anyone sets.
        hops = _listed(scope, b"x-forwarded-for")
        if len(hops) >= settings.PROXY_COUNT and _is_address(hops[-settings.PROXY_COUNT]):
            seen["client"] = [hops[-settings.PROXY_COUNT], 0]
        if schemes := _listed(scope, b"x-forwarded-proto"):
            is_secure = schemes[-1].lower() in ("https", "wss")
    if client := seen.get("client"):  # An IPv6 listener spells IPv4 callers in its own way.
        seen["client"] = [client[0].removeprefix("::ffff:"), client[1]]
    if is_secure:
        seen["scheme"] = "wss" if scope["type"] == "websocket" else "https"
    return seen


def _listed(scope: Mapping[str, Any], header: bytes) -> list[str]:
    values = (value.decode("latin-1") for name, value in scope["headers"] if name == header)
    return [item.strip() for value in values for item in value.split(",")]


def _is_address(text: str) -> bool:
    try:
        ip_address(text)
    except ValueError:
        return False
    return True
