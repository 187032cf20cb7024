"""The queues for the database, side by side: a server's pools of threads, and its limiters.

Each keeps one kind of work from holding up another. Between them they stay within the 32
connections to the database. Work that comes by the thousand also shares a `Batches`, which stands
beside the feed or socket that it serves, and runs on one of these pools. A page that has passed
its limiter gets a thread in `hosting/serving/pages.py`. Mail and push have threads of their own,
on which they wait for the network.
"""

from core.database import RetryingPool, ThreadPool
from core.limiter import Limiter
from core.timeouts import BRIEF, USUAL

ANSWER_SECONDS, TIDYING_SECONDS = 4, 30
SOCKET_SECONDS = 7
"""A page gives a silent socket 8 s at least."""
PAGE_SECONDS = 30

for_moves = ThreadPool("moves", 1, BRIEF)
"""Batches of shots and shifts. They skip locked rows, so one thread is enough."""
for_players = RetryingPool("commands", 4, BRIEF, ANSWER_SECONDS)
"""Any other command that a player is waiting on."""
for_requests = RetryingPool("requests", 3, USUAL, ANSWER_SECONDS)
"""What may queue for a lock or read a list: chat and the API."""
for_batches = ThreadPool("batches", 1, BRIEF)
"""Letting sockets in. A second thread would only halve each batch."""
for_departures = RetryingPool("departures", 1, BRIEF, TIDYING_SECONDS)
"""Tidying up after sockets, of which thousands may close at once."""
for_chores = ThreadPool("chores", 2, BRIEF)
"""The heartbeat and the lobby, which must never queue ahead of a shot."""
for_pulse = ThreadPool("pulse", 1)
for_sweeps = ThreadPool("sweeps", 2)
"""Where there is no Celery."""

sockets = Limiter(2, hold_seconds=0.25, wait_seconds=SOCKET_SECONDS)
"""Half of the threads that run players' commands."""
sockets_in_batches = Limiter(200, hold_seconds=0.5, wait_seconds=SOCKET_SECONDS, most=400)
"""Enough to keep a full batch at each step of the way in."""
pages = Limiter(2, hold_seconds=0.25, wait_seconds=PAGE_SECONDS, most=10)
"""They share one interpreter, so more at once would be no sooner, and would hold up moves."""
passwords = Limiter(2, hold_seconds=0.5, wait_seconds=PAGE_SECONDS, most=6)
"""Each is hashed, and those of one address share the lock on its count of tries."""
sign_ons = Limiter(4, hold_seconds=0.1, wait_seconds=PAGE_SECONDS, most=32)
"""These wait for the provider of single sign-on, and hold no connection meanwhile."""
analyses = Limiter(6, hold_seconds=0.1, wait_seconds=PAGE_SECONDS)
"""These wait for a worker, and nobody else should wait behind them."""
downloads = Limiter(4, hold_seconds=PAGE_SECONDS, wait_seconds=PAGE_SECONDS, most=4)
"""Each lasts for as long as its reader takes."""
