"""Boards that the method can finish within their limits."""

from random import Random

from trencadis.method import order
from trencadis.rules.setup import Choice, Setup, random_setup
from trencadis.rules.shuffle import Solution

MOVE_MS = 2_000
"""The pace of a person who knows the method."""


def fits(setup: Setup) -> bool:
    allowed = [setup.move_limit, setup.time_limit and setup.time_limit // MOVE_MS]
    most = min(filter(None, allowed), default=None)
    return most is None or len(order.moves_for(setup.colours)) <= most


def fair_random_setup(choice: Choice, random: Random) -> tuple[Setup, Solution]:
    """A few tiles that are far from home can cost the method more than their number allows."""
    while True:
        setup, way_back = random_setup(choice, random)
        if fits(setup):
            return setup, way_back
