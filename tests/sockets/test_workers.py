import os

from sockets.workers import Pool


def test_a_worker_gives_way_to_the_server_but_not_so_far_that_it_starves():
    pool = Pool()
    try:
        assert pool.submit(os.nice, 0).result() == min(os.nice(0) + 5, 19)
    finally:
        pool.stop()
