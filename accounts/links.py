"""Links that leave the portal: in mail, in invitations and in previews."""

from django.conf import settings
from django.http import HttpRequest


def absolute(path: str, request: HttpRequest) -> str:
    """From `PORTAL_URL` if there is one, as a proxy may pass on its own idea of the host."""
    return (
        f"{settings.PORTAL_URL}{path}" if settings.PORTAL_URL else request.build_absolute_uri(path)
    )
