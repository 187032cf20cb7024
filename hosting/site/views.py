"""The few pages that belong to no app."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control

from accounts.return_to import page_of


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    cause = _("That form has expired, or cookies are off. Go back and try again.")
    return render(
        request, "refusal.html", {"cause": cause, "way_back": page_of(request)}, status=403
    )


@cache_control(max_age=24 * 60 * 60)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"portal/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    return JsonResponse(
        {
            "name": settings.PORTAL_NAME,
            "short_name": settings.PORTAL_NAME,
            "description": _("Live Battleship matches and the Trencadís mosaic puzzle."),
            "start_url": "/",
            "display": "standalone",
            "background_color": "#0d2238",
            "theme_color": "#0d2238",
            "icons": icons,
        },
        content_type="application/manifest+json",
    )


def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("portal/icon-192.png"))
