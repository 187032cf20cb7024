"""What a socket's opening request says about who is calling."""

from collections.abc import Mapping
from io import BytesIO
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest


def request_of(scope: Mapping[str, Any]) -> HttpRequest:
    """The handshake as a request, so that Django reads its cookies, host and language."""
    return ASGIRequest({**scope, "method": "GET"}, BytesIO())


def comes_from_portal(request: HttpRequest) -> bool:
    """Whether the page that opened the socket is ours.

    Channels' `AllowedHostsOriginValidator` ignores the port, so it would trust any other site on
    the same machine.
    """
    origin = request.headers.get("Origin", "")
    if settings.PORTAL_URL and origin == settings.PORTAL_URL:
        return True
    try:
        page = urlsplit(origin)
        return page.scheme in settings.PAGE_SCHEMES and page.netloc == request.get_host()
    except (ValueError, DisallowedHost):
        return False


def bearer_of(request: HttpRequest) -> str:
    """The token in the `Authorization` header. No page on another site can set that."""
    scheme, _, token = request.headers.get("Authorization", "").strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""
