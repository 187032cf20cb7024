"""Which servers are alive. Each holds one lease, however many sockets it has."""

from uuid import uuid4

from django.db.models import QuerySet

from sockets.clock import Moment
from sockets.models import Lease

LEASE_MS = 5_000

OWN = uuid4()
"""This process's."""


def renew(now: Moment, *, sockets: int) -> None:
    terms = {"expires_ms": now.play + LEASE_MS, "sockets": sockets}
    if not Lease.objects.filter(pk=OWN).update(**terms):
        Lease.objects.filter(expires_ms__lt=now.play).delete()
        Lease.objects.create(pk=OWN, **terms)


def held(now: Moment) -> QuerySet[Lease]:
    return Lease.objects.filter(expires_ms__gte=now.play)
