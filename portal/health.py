"""`/healthz`. It is middleware so that a probe needs no particular Host header, and no https."""

from collections.abc import Callable

import redis
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone

from sockets import clock
from sockets.database import OUTAGE

View = Callable[[HttpRequest], HttpResponse]


def healthz(get_response: View) -> View:
    def answer(request: HttpRequest) -> HttpResponse:
        return _report() if request.path in ("/healthz", "/healthz/") else get_response(request)

    return answer


def _report() -> HttpResponse:
    try:
        sweep_age, database = clock.seconds_since_sweep(timezone.now()), True
    except OUTAGE:
        sweep_age, database = None, False
    redis_answers = _redis_answers() if settings.REDIS_URL else None
    healthy = database and redis_answers is not False
    return JsonResponse(
        {
            "ok": healthy,
            "database": database,
            "redis": redis_answers,
            "sweep_age_seconds": sweep_age,
        },
        status=200 if healthy else 503,
        headers={"Cache-Control": "no-store"},
    )


def _redis_answers() -> bool:
    try:
        with redis.Redis.from_url(
            settings.REDIS_URL, **settings.CACHES["default"]["OPTIONS"]
        ) as client:
            return bool(client.ping())
    except redis.RedisError:
        return False
