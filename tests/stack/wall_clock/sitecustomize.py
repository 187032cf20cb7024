"""On a process's path, it moves that process's wall clock by the seconds written in a file."""

import os
import threading
import time
from pathlib import Path

import time_machine

FILE = Path(os.environ["WALL_CLOCK_FILE"])
ORIGIN = time.time() - time.monotonic()
offset, traveller = 0, None


def adjust():
    global offset, traveller
    wanted = int(FILE.read_text())
    if wanted != offset:
        offset, destination = wanted, ORIGIN + time.monotonic() + wanted
        if traveller:
            traveller.move_to(destination)
        else:
            traveller = time_machine.travel(destination).start()
        time.time()  # The moved clock runs from its first reading.


def watch():
    def for_ever():
        while True:
            time.sleep(0.1)
            adjust()

    adjust()
    threading.Thread(target=for_ever, daemon=True).start()


watch()
os.register_at_fork(after_in_child=watch)
