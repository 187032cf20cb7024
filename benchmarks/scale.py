"""Pages and the sweep with 100,000 players and 1,000,000 matches, against a tenth of that."""

import asyncio
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from battleship.actions import sweeps, visits
from benchmarks.figures import target
from benchmarks.players import started_matches
from benchmarks.rig import Rig, use_database
from sockets import clock
from trencadis.actions import sweeps as puzzle_sweeps

SIZES = (10_000, 100_000)
ROUNDS = 5
HISTORY = Path(__file__).with_name("history.sql")


async def run(rig: Rig) -> None:
    await asyncio.to_thread(_measure, rig)  # Django's test client cannot share a loop's thread.


def _measure(rig: Rig) -> None:
    servers = []
    for players in SIZES:
        with rig.portal(f"scale{players}") as server:
            use_database(server)
            _fill(players)
        servers.append(server)

    times: dict[tuple[str, int], list[float]] = defaultdict(list)
    queries = {}
    for _ in range(ROUNDS):
        for players, server in zip(SIZES, servers, strict=True):
            use_database(server)
            for name, work in _work().items():
                with CaptureQueriesContext(connection) as counted:
                    work()
                queries[name, players] = len(counted)
                for _ in range(10):
                    began = time.perf_counter()
                    work()
                    times[name, players].append((time.perf_counter() - began) * 1000)

    for name in dict.fromkeys(name for name, _ in times):
        small, large = (statistics.median(times[name, players]) for players in SIZES)
        few, many = (queries[name, players] for players in SIZES)
        is_timed = not name.startswith("admin")
        target(
            f"{name}, the same queries{' in at most twice the time' if is_timed else ''}",
            f"{small:.1f} ms, then {large:.1f} ms ({large / small:.2f} times);"
            f" {few} queries, then {many}",
            few == many and (large <= 2 * small or not is_timed),
        )


def _fill(players: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute(HISTORY.read_text(), {"players": players})
        cursor.execute("VACUUM ANALYZE")
    started_matches(50)
    User.objects.create_superuser("root")


def _work() -> dict[str, Callable[[], object]]:
    def page(user: User, path: str) -> Callable[[], object]:
        client = Client(headers={"Host": "localhost"})
        client.force_login(user)
        assert client.get(path).status_code == 200
        return lambda: client.get(path)

    def sweep() -> None:
        visits.expire(now=now)
        sweeps.apply_due_deadlines(now=now)
        puzzle_sweeps.apply_due_deadlines(now=now)

    now = clock.now()
    ranked = User.objects.filter(standing__isnull=False).order_by("-standing", "pk")
    best, last, root = ranked[0], ranked.reverse()[0], User.objects.get(username="root")
    return {
        "lobby": page(best, "/"),
        "leaderboard": page(best, "/leaderboard/"),
        "own rank, for the last player": page(last, "/leaderboard/"),
        "profile, of the last player": page(best, last.get_absolute_url()),
        "sweep": sweep,
        "admin list of matches": page(root, "/admin/battleship/match/"),
        "admin list of the ledger": page(root, "/admin/accounts/ledgerrow/"),
    }
