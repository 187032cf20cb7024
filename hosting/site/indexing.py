"""What search engines are asked to leave out."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

NOT_CRAWLED = (
    "/accounts/",
    "/admin/",
    "/api/",
    "/report/",
    "/challenges/",
    "/your-turn/",
    "/trencadis/games/",
)
NOT_INDEXED = (*NOT_CRAWLED, "/trencadis/puzzles/")
"""A Hand over link may be fetched, or a messenger could not show its preview."""


@require_safe
@cache_control(max_age=60 * 60)
def robots(request: HttpRequest) -> HttpResponse:
    paths = ["/"] if settings.SIGNUP_CODE else NOT_CRAWLED
    rules = "".join(f"Disallow: {path}\n" for path in paths)
    return HttpResponse(f"User-agent: *\n{rules}", content_type="text/plain")


def noindex(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware. A private match's views set the header themselves."""

    def answer(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if settings.SIGNUP_CODE or request.path.startswith(NOT_INDEXED):
            response["X-Robots-Tag"] = "noindex"
        return response

    return answer
