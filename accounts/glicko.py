"""Glicko-2, after Mark Glickman's "Example of the Glicko-2 system". Pure."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

MIN_POINTS = 0
MAX_POINTS = 4000
TAU = 0.5

_SCALE = 400 / math.log(10)
_TOLERANCE = 1e-6


@dataclass(frozen=True, slots=True)
class Rating:
    value: float = 1500
    deviation: float = 350
    volatility: float = 0.06

    @property
    def points(self) -> int:
        return round(self.value)

    def moved_by(self, change: float) -> "Rating":
        return replace(self, value=min(max(self.value + change, MIN_POINTS), MAX_POINTS))


NEWCOMER = Rating()


def after_idling(rating: Rating, days: float) -> Rating:
    """A day without play is a rating period without results: it only adds doubt."""
    doubt = math.hypot(rating.deviation, _SCALE * rating.volatility * math.sqrt(max(days, 0)))
    return replace(rating, deviation=min(doubt, NEWCOMER.deviation))


def without(rating: Rating, before: Rating, after: Rating) -> Rating:
    """Take back the period that led from `before` to `after`: its points, and its certainty."""
    learnt = max(after.deviation**-2 - before.deviation**-2, 0)
    certainty = max(rating.deviation**-2 - learnt, NEWCOMER.deviation**-2)
    return replace(rating, deviation=certainty**-0.5).moved_by(before.value - after.value)


def after_period(rating: Rating, results: Sequence[tuple[Rating, bool]]) -> Rating:
    """The rating after one period, given each opponent and whether they were beaten."""
    information = surprise = 0.0
    for opponent, won in results:
        weight = 1 / math.sqrt(1 + 3 * (opponent.deviation / _SCALE / math.pi) ** 2)
        expected = 1 / (1 + math.exp(-weight * (rating.value - opponent.value) / _SCALE))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (won - expected)

    phi = rating.deviation / _SCALE
    volatility = _new_volatility(rating.volatility, phi, 1 / information, surprise / information)
    new_phi = 1 / math.sqrt(1 / (phi**2 + volatility**2) + information)
    deviation = min(_SCALE * new_phi, NEWCOMER.deviation)
    return Rating(rating.value, deviation, volatility).moved_by(_SCALE * new_phi**2 * surprise)


def _new_volatility(volatility: float, phi: float, variance: float, delta: float) -> float:
    """Step 5 of the paper: the root of `balance`, by the Illinois method."""
    start = math.log(volatility**2)
    spread = phi**2 + variance

    def balance(x: float) -> float:
        grown = math.exp(x)
        pull = grown * (delta**2 - spread - grown) / (2 * (spread + grown) ** 2)
        return pull - (x - start) / TAU**2

    if delta**2 > spread:
        b = math.log(delta**2 - spread)
    else:
        b = start - TAU
        while balance(b) < 0:
            b -= TAU
    a, at_a, at_b = start, balance(start), balance(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * at_a / (at_b - at_a)
        at_c = balance(c)
        if at_c * at_b <= 0:
            a, at_a = b, at_b
        else:
            at_a /= 2
        b, at_b = c, at_c
    return math.exp(a / 2)
