"""Pages, the API and the sweep with 100,000 players and 1,000,000 matches, against a tenth."""

import asyncio
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

from accounts.models import User
from benchmarks import history, workload
from benchmarks.figures import target
from benchmarks.players import started_matches
from benchmarks.rig import Rig, use_database
from tools.stack import Portal

SIZES = (10_000, 100_000)
WARM_UP = 4
CALLS = 21


class Databases:
    """Every thread's way to the one in use, since the API queries away from its caller's thread."""

    def __init__(self) -> None:
        self.queries = 0
        self._in_use: Portal | None = None
        self._links: dict[BaseDatabaseWrapper, dict[Portal | None, Any]] = {}
        connections.close_all()
        connection_created.connect(self._watch)

    def use(self, server: Portal) -> None:
        """Connections to the other stay open, or connecting would be timed."""
        for thread, links in self._links.items():
            links[self._in_use], thread.connection = thread.connection, None
        use_database(server)
        self._in_use = server
        for thread, links in self._links.items():
            thread.connection = links.get(server)

    def _watch(self, connection: BaseDatabaseWrapper, **signal: object) -> None:
        if connection not in self._links:
            self._links[connection] = {}
            connection.execute_wrappers.append(self._count)

    def _count(self, execute: Callable[..., Any], *query: Any) -> Any:
        self.queries += 1
        return execute(*query)


async def run(rig: Rig) -> None:
    # Django's test client cannot share a loop's thread.
    await asyncio.to_thread(lambda: _compare([_filled(rig, players) for players in SIZES]))


def _filled(rig: Rig, players: int) -> Portal:
    with rig.portal(f"scale{players}") as server:
        pass  # It has made the tables. Its pulse would only wait for them now.
    history.fill(server, "history.sql", "community.sql", "lobby.sql", players=players)
    use_database(server)
    started_matches(50)
    User.objects.create_superuser("root")
    return server


def _compare(servers: Sequence[Portal]) -> None:
    databases, workloads = Databases(), {}
    with asyncio.Runner() as loop:
        for server in servers:
            databases.use(server)
            workloads[server] = workload.of_the_database(loop)
        for name in workloads[servers[0]]:
            _judge(name, {server: workloads[server][name] for server in servers}, databases)


def _judge(name: str, works: Mapping[Portal, workload.Work], databases: Databases) -> None:
    """The sizes take turns call by call, so that a busy moment slows both."""
    times: dict[Portal, list[float]] = defaultdict(list)
    counts: dict[Portal, list[int]] = defaultdict(list)
    for server, work in [*works.items()] * (WARM_UP + CALLS):
        databases.use(server)
        databases.queries, began = 0, time.perf_counter()
        work()
        times[server].append((time.perf_counter() - began) * 1000)
        counts[server].append(databases.queries)
    small, large = (statistics.median(times[server][WARM_UP:]) for server in works)
    few, many = (statistics.median_high(counts[server][WARM_UP:]) for server in works)
    is_timed = not name.startswith("admin")
    target(
        f"{name}, the same queries{' in at most twice the time' if is_timed else ''}",
        f"{small:.1f} ms, then {large:.1f} ms ({large / small:.2f} times);"
        f" {few} queries, then {many}",
        0 < few == many and (large <= 2 * small or not is_timed),
    )
