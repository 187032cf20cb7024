"""The games of a race: one position for all, on one clock."""

from collections.abc import Collection, Sequence
from random import Random, SystemRandom

from django.db import transaction
from django.db.models import Q

from core.clock import Moment
from trencadis import columns
from trencadis.actions.change import Result, announce
from trencadis.models import STORE, Puzzle
from trencadis.rules.game import Game
from trencadis.rules.setup import Mode, Setup
from trencadis.rules.shuffle import SHUFFLES, disguise, shuffle

_random = SystemRandom()


def draw(difficulty: int, random: Random = _random) -> tuple[str, str]:
    """A position, and its solution as it is stored."""
    position, way_back = shuffle(SHUFFLES[difficulty - 1], random)
    return position, columns.of_moves(way_back)


def racing(user_ids: Collection[int]) -> set[int]:
    games = Puzzle.objects.open().filter(user__in=user_ids, mode=Mode.RACE)
    return set(games.values_list("user", flat=True))


def start_all(
    *,
    user_ids: Sequence[int],
    drawn: tuple[str, str],
    began_ms: int,
    ends_ms: int,
    event_code: str,
    now: Moment,
) -> list[str]:
    """Their codes. Each is turned and recoloured, so that neighbours cannot copy."""
    games = []
    for user_id in user_ids:
        colours, solution = disguise(drawn[0], columns.moves_from(drawn[1]), _random)
        setup = Setup(Mode.RACE, colours, time_limit=ends_ms - began_ms)
        games.append(
            Puzzle(
                **columns.of_setup(setup),
                **columns.of_game(Game.opening(setup).running(began_ms)),
                user_id=user_id,
                event_code=event_code,
                sealed=True,
                solution=columns.of_moves(solution),
                par=len(solution),
                contact_ms=now.play,
                created_at=now.wall,
            )
        )
    return [game.code for game in Puzzle.objects.bulk_create(games)]


def unseal(*, codes: Collection[str]) -> None:
    STORE.amend(*codes, sealed=False)


@transaction.atomic
def hand_over(*, codes: Collection[str], from_id: int, to_id: int, now: Moment) -> None:
    STORE.amend(*codes, only_if=Q(user=from_id), is_news=True, user=to_id)
    for puzzle in Puzzle.objects.open().filter(code__in=codes):
        announce(Result(puzzle, columns.game_from(puzzle), now))
