"""Pairs of accounts that look like one feeding points to the other."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count, Exists, F, OuterRef, Q, Sum

from accounts.models import LedgerRow, User
from matches.models import Match

WINDOW = timedelta(days=30)
MIN_MATCHES = 5
ONE_WAY = 0.8
ENDED_EARLY = 0.5


@dataclass(frozen=True)
class Pair:
    winner: User
    loser: User
    matches: int
    wins: int
    early: int
    gained: int


def suspicious_pairs(at: datetime) -> list[Pair]:
    """Many rated and unrefunded matches, mostly one way, often ended with ships afloat."""
    unsunk = Match.objects.filter(code=OuterRef("match_code")).exclude(ending="sunk")
    results = LedgerRow.objects.counting().filter(created_at__gt=at - WINDOW)
    rows = list(
        results.values("user", "opponent")
        .annotate(
            matches=Count("pk"),
            wins=Count("pk", filter=Q(won=True)),
            early=Count("pk", filter=Q(Exists(unsunk))),
            gained=Sum(F("rating_after") - F("rating_before")),
        )
        .filter(
            matches__gte=MIN_MATCHES,
            wins__gte=F("matches") * ONE_WAY,
            early__gte=F("matches") * ENDED_EARLY,
        )
        .order_by("-matches")
        .values_list("user", "opponent", "matches", "wins", "early", "gained")[:100]
    )
    players = User.objects.in_bulk([user for row in rows for user in row[:2]])
    return [
        Pair(players[winner], players[loser], matches, wins, early, round(gained))
        for winner, loser, matches, wins, early, gained in rows
    ]
