"""`/metrics`: the whole portal's figures, whichever server is asked."""

from collections.abc import Iterator
from itertools import accumulate

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from prometheus_client import Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from core import clock, metrics
from core.database import OUTAGE
from matches.models import Seat
from sockets import leases


def scrape(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        return _plain("Set PORTAL_METRICS_TOKEN to turn this on.", 404)
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not constant_time_compare(
        token.strip(), settings.METRICS_TOKEN
    ):
        response = _plain("Send PORTAL_METRICS_TOKEN as a bearer token.", 401)
        response["WWW-Authenticate"] = "Bearer"
        return response
    try:
        return _plain(generate_latest(_Figures()).decode().rstrip(), 200)
    except OUTAGE:
        return _plain("The database is not answering.", 503)


def _plain(text: str, status: int) -> HttpResponse:
    kind = "text/plain; version=0.0.4; charset=utf-8"
    return HttpResponse(f"{text}\n", kind, status, headers={"Cache-Control": "no-store"})


class _Figures(Collector):
    def collect(self) -> Iterator[Metric]:
        now, totals = clock.now(), metrics.totals()
        sockets = list(leases.held(now).values_list("sockets", flat=True))
        yield GaugeMetricFamily("portal_servers", "Servers that are alive.", len(sockets))
        yield GaugeMetricFamily("portal_sockets", "Open sockets, on all servers.", sum(sockets))
        hosts = Seat.objects.filter(active=True, number=0, match__status="playing")
        yield GaugeMetricFamily(
            "portal_matches_in_play", "Matches begun and not over.", hosts.count()
        )
        if (age := clock.seconds_since_sweep(now.wall)) is not None:
            yield GaugeMetricFamily("portal_sweep_age_seconds", "Since the last sweep.", age)

        within = accumulate(totals[name] for name in metrics.SHOTS_WITHIN)
        yield HistogramMetricFamily(
            "portal_shot_seconds",
            "From a shot's arrival until it is stored and shown to its shooter.",
            buckets=list(zip(map(floatToGoString, metrics.SHOT_BUCKETS), within, strict=True)),
            sum_value=totals[metrics.SHOT_MICROSECONDS] / 1e6,
        )
        refusals = CounterMetricFamily(
            "portal_refusals", "Refused requests and commands.", labels=["code"]
        )
        for name in sorted(name for name in totals if name.startswith(metrics.REFUSED)):
            refusals.add_metric([name.removeprefix(metrics.REFUSED)], totals[name])
        yield refusals
