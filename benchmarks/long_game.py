"""What a Trencadís move costs late in a long game, against early in a new one."""

import statistics
import time

from benchmarks.figures import target
from benchmarks.players import signed_in
from benchmarks.rig import Rig, use_database
from core import clock
from trencadis.actions import games, play
from trencadis.rules.board import Move

LATE = 5_000
TIMED = 100
MOVES = [Move.parse("R5+"), Move.parse("C5+")]


async def run(rig: Rig) -> None:
    with rig.portal("long_game") as server:
        use_database(server)
        long, new = (
            games.start_free_play(user_id=user.pk, now=clock.now()).code for user, _ in signed_in(2)
        )
        for n in range(1, LATE):
            _shift(long, n)
        times = [(_shift(new, 1 + n), _shift(long, LATE + n)) for n in range(TIMED)]
    early, late = map(statistics.median, zip(*times, strict=True))
    target(
        "a move from the 5,000th on, within 10% of one from the first on",
        f"{late:.2f} ms against {early:.2f} ms, {late / early:.2f} times",
        late <= 1.1 * early,
    )


def _shift(code: str, n: int) -> float:
    began = time.perf_counter()
    play.shift(code=code, move=MOVES[n % 2], n=n, now=clock.now(), device="")
    return (time.perf_counter() - began) * 1000
