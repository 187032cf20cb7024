import asyncio
import threading

import pytest
from django.db import OperationalError

from core.batching import MOST_IN_A_BATCH, Batches
from core.database import ThreadPool
from sockets import memory


def answers(work, items, **options):
    """Whatever a batch leaves out is answered with "alone"."""

    async def alone():
        return "alone"

    async def ask():
        batches = Batches(work, ThreadPool("test", 1), **options)
        return await asyncio.gather(*(batches(n, alone) for n in items), return_exceptions=True)

    return asyncio.run(ask())


def test_those_that_wait_share_a_batch_of_bounded_size():
    sizes = answers(lambda batch: [len(batch)] * len(batch), range(MOST_IN_A_BATCH + 2))
    assert sizes == [MOST_IN_A_BATCH] * MOST_IN_A_BATCH + [2, 2]


def test_each_gets_its_own_answer_and_one_left_out_goes_alone():
    assert answers(lambda batch: [n * 10 or None for n in batch], [2, 0, 1]) == [20, "alone", 10]


def test_all_of_a_batch_that_fails_go_alone():
    assert answers(lambda batch: [1 / n for n in batch], [1, 0]) == ["alone", "alone"]


def test_nothing_is_done_again_after_an_outage_as_it_may_have_been_committed():
    def fail(batch):
        raise OperationalError

    assert list(map(type, answers(fail, [1, 2]))) == [OperationalError] * 2


def test_a_batch_that_hangs_is_answered_for_and_so_is_the_next():
    freed, begun = threading.Event(), []

    def hang(batch):
        begun.append(batch)
        freed.wait()

    try:
        heard = answers(hang, range(MOST_IN_A_BATCH + 1), seconds=0.5)
    finally:
        freed.set()
    assert set(map(type, heard)) == {OperationalError}
    assert MOST_IN_A_BATCH not in [n for batch in begun for n in batch]


class Game:
    def __init__(self, version):
        self.version = version


@pytest.mark.parametrize(("was_read", "is_recalled"), [(True, True), (False, False)])
def test_only_a_read_keeps_a_memory_fresh(monkeypatch, was_read, is_recalled):
    kept, seconds = memory.Memory(), [1000]
    monkeypatch.setattr(memory, "monotonic", lambda: seconds[0])
    kept.keep(Game(1), was_read=True)
    seconds[0] += memory.KEPT_SECONDS - 1
    kept.keep(Game(2), was_read=was_read)
    seconds[0] += 2
    assert bool(asyncio.run(kept.recall(at_least=2))) is is_recalled


def test_a_game_is_remembered_only_while_somebody_follows_it():
    held = memory.of("match.a")
    held.keep(Game(1), was_read=True)
    assert asyncio.run(memory.of("match.a").recall(at_least=1))
    del held
    assert asyncio.run(memory.of("match.a").recall(at_least=1)) is None
