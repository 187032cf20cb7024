"""A match's next version, and the one statement that writes any number of them."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import NamedTuple, Self

from django.db import transaction

from core.clock import Moment
from core.rewriting import Edit, rewrite
from matches import columns
from matches.actions import telling
from matches.models import STORE, Seat
from matches.rules import deadlines
from matches.rules.state import State
from matches.table import Table


class Draft(NamedTuple):
    before: Table
    after: Table
    now: Moment

    @classmethod
    def of(cls, before: Table, state: State, now: Moment) -> Self:
        old, version = before.state, before.version + 1
        turn_passed = (state.turn, len(state.moves)) != (old.turn, len(old.moves))
        after = before._replace(
            state=state,
            version=version,
            turn_version=version if turn_passed else before.turn_version,
            due_ms=deadlines.next_due(state, now.play),
        )
        return cls(before, after, now)

    @property
    def is_plain(self) -> bool:
        """Nothing changes with it but the match's row and its seats."""
        old, new = self.before.state, self.after.state
        return (
            [each.user_id for each in new.players] == [each.user_id for each in old.players]
            and new.status is old.status
            and new.rematch_offered_by == old.rematch_offered_by
            and not telling.has_news(old, new)
        )


def write(drafts: Sequence[Draft], *, skip_locked: bool = False) -> list[bool]:
    """Whether each was written, which it is not if its match has changed since it was read."""
    matches, seats = list(map(_of_match, drafts)), list(map(_of_seats, drafts))
    with transaction.atomic(savepoint=False) if any(seats) else nullcontext():
        written = STORE.save(matches, skip_locked=skip_locked)
        kept = (edits for edits, is_written in zip(seats, written, strict=True) if is_written)
        rewrite(Seat, [edit for edits in kept for edit in edits])
    return written


def _of_match(draft: Draft) -> Edit:
    before, after = draft.before, draft.after
    values = {
        **columns.of_state(after.state, moves_stored=len(before.state.moves)),
        "version": after.version,
        "turn_version": after.turn_version,
        "due_ms": after.due_ms,
    }
    return Edit({"id": before.id, "version": before.version}, values)


def _of_seats(draft: Draft) -> list[Edit]:
    """Those that are taken both before and after."""
    players = zip(draft.before.state.players, draft.after.state.players, strict=False)
    return [
        Edit({"match_id": draft.after.id, "number": number}, columns.of_player(player))
        for number, (was, player) in enumerate(players)
        if player is not was and player != was
    ]
