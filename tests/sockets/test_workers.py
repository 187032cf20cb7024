import os
import signal
import subprocess
import sys
from concurrent.futures import wait

import psutil
import pytest

from core.refusal import TryAgain
from core.workers import MAX_WAITING, ProcessPool
from tools.stack import eventually

LOWEST_PRIORITY = 19


@pytest.fixture
def pool():
    pool = ProcessPool()
    pool.in_server = True
    yield pool
    pool.stop()


def test_a_worker_gives_way_to_the_server_but_not_so_far_that_it_starves(pool):
    assert os.nice(0) < pool.wait_for(os.nice, 0) < LOWEST_PRIORITY


def test_outside_a_server_the_work_is_done_on_the_spot():
    assert ProcessPool().wait_for(os.getpid) == os.getpid()


def test_a_worker_that_dies_costs_one_job_and_is_replaced(pool):
    first = pool.wait_for(os.getpid)
    with pytest.raises(TryAgain):
        pool.wait_for(signal.raise_signal, signal.SIGKILL)
    assert pool.wait_for(os.getpid) not in (first, os.getpid())


def test_a_full_queue_refuses_and_has_room_again_once_it_is_worked_off(pool):
    worker = psutil.Process(pool.wait_for(os.getpid))
    worker.suspend()
    waiting = []
    try:
        with pytest.raises(TryAgain):  # noqa: PT012
            while len(waiting) <= MAX_WAITING:
                waiting.append(pool.submit(abs, -1))
    finally:
        worker.resume()
    assert len(wait(waiting).done) >= MAX_WAITING - 1  # The first job's place may not be free yet.
    assert pool.wait_for(abs, -2) == 2


def test_a_worker_does_not_outlive_a_server_that_is_killed():
    server = (
        "import os; from core.workers import quick;"
        "print(quick.submit(os.getpid).result(), flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", server], **pipes) as process:
        worker = psutil.Process(int(process.stdout.readline()))
        process.kill()

    def is_gone():
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert eventually(is_gone)
