"""One fault after another, drawn from a seed."""

import signal
import time
from dataclasses import dataclass

from django.conf import settings

PROCESSES = ("one", "two", "worker", "beat", "redis", "postgres")
RECOVERY_SECONDS = 6


@dataclass
class Fault:
    kind: str
    victim: str
    began: float
    ended: float = 0

    @property
    def strikes_everybody(self):
        return self.victim == "postgres" or self.kind == "lock"


def strike(stack, random, seconds):
    """Each kind of fault comes once before any comes again. The servers come first."""
    faults, until = [], time.monotonic() + seconds
    deck = []
    while time.monotonic() < until:
        if not deck:
            deck = [(kind, name) for kind in ("kill", "freeze") for name in PROCESSES]
            deck += [("lock", random.choice(settings.MOVE_TABLES)), ("lock", "battleship_match")]
            deck += [("clock", "back"), ("clock", "on")]
            random.shuffle(deck)
            deck.append(("freeze", random.choice(["one", "two"])))
        fault = Fault(*deck.pop(), time.monotonic())
        faults.append(fault)
        _cause(stack, fault, random.uniform(1, 14) if len(faults) > 1 else 14, random)
        fault.ended = time.monotonic()
        time.sleep(RECOVERY_SECONDS)
    return faults


def _cause(stack, fault, seconds, random):
    match fault.kind:
        case "kill":
            service = getattr(stack, fault.victim)
            # PostgreSQL's own crash, which takes its children with it.
            service.stop(signal.SIGQUIT if fault.victim == "postgres" else signal.SIGKILL)
            time.sleep(seconds)
            service.start()
        case "freeze":
            with getattr(stack, fault.victim).frozen():
                time.sleep(seconds)
        case "lock":
            with stack.locked(fault.victim):
                time.sleep(seconds)
        case "clock":
            step = random.choice([2, 30, 3600]) * (-1 if fault.victim == "back" else 1)
            stack.set_clock(int(stack.clock_file.read_text()) + step)
