"""The service worker, and the page that it shows with no connection."""

import json

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

OFFLINE_FILES = ("tokens.css", "base.css", "components.css", "icon.svg", "icon-192.png")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """At the root, so that it covers every page. It changes whenever one of its files does."""
    kept = [reverse("offline"), *(static(f"portal/{name}") for name in OFFLINE_FILES)]
    script = json.dumps(static("portal/service_worker.js"))
    return HttpResponse(
        f"self.KEPT = {json.dumps(kept)};\nimportScripts({script});\n",
        content_type="text/javascript",
    )


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    """Rendered without the request, since it is kept for whoever uses that browser next."""
    return HttpResponse(render_to_string("offline.html"))
