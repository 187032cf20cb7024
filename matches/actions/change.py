"""The one way in which a match changes, and the one place where it ends."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import compress
from random import SystemRandom
from typing import NamedTuple

from django.db import transaction

from accounts.actions import notifying
from accounts.actions.points import record_result
from accounts.models import User
from chat import actions as chat
from core import clock
from core.clock import Moment
from core.rewriting import Edit, rewrite
from matches import access, columns, table
from matches.actions import telling
from matches.actions.drafts import Draft, write
from matches.bulletin import LISTINGS_GROUP, Bulletin
from matches.games import for_two
from matches.models import STORE, Seat
from matches.rules import deadlines
from matches.rules.state import SIDES, State, Status
from matches.table import Table
from sockets import presence
from sockets.publishing import publish

_random = SystemRandom()

Rule = Callable[[Table], State]


class Result(NamedTuple):
    table: Table
    bulletin: Bulletin
    now: Moment

    @property
    def version(self) -> int:
        return self.table.version


def change(
    code: str,
    now: Moment,
    rule: Rule = lambda at_table: at_table.state,
    *,
    leaver: int | None = None,
) -> Result:
    """Apply any deadline that is due, then the rule. The deadline stands if the rule refuses."""
    while True:
        before = table.read(code)
        due = brought_up_to_date(before, now)
        if due is not before.state:
            save(before, due, now)
            continue
        after = rule(before)
        if _stands(before, after, now):
            return Result(before, Bulletin.of(before, now.play), now)
        if saved := save(before, after, now, leaver=leaver):
            return saved


def change_all(rules: Mapping[str, Rule], now: Moment) -> dict[str, Result]:
    """For matches whose locks the caller holds. The plain changes share their statements."""
    results: dict[str, Result | None] = {}
    drafts = []
    for code, before in table.read_all(rules).items():
        if _is_due(before, now):
            continue
        after = rules[code](before)
        if _stands(before, after, now):
            results[code] = Result(before, Bulletin.of(before, now.play), now)
        elif (draft := Draft.of(before, after, now)).is_plain:
            drafts.append(draft)
    results |= {result.table.code: result for result in filter(None, save_all(drafts))}
    return {code: results.get(code) or change(code, now, rule) for code, rule in rules.items()}


def foresee(last: Table, now: Moment, rule: Rule) -> Draft | None:
    """What `change` would save if the match still stood so, where that is plain."""
    if _is_due(last, now):
        return None
    draft = Draft.of(last, rule(last), now)
    return draft if draft.is_plain else None


def save_all(drafts: Sequence[Draft]) -> list[Result | None]:
    """Save plain drafts together. None for one whose match is locked or has moved on.

    So too for one that has waited, as the turn that it begins is to run from when it is stored.
    """
    recent = [draft for draft in drafts if clock.is_recent(draft.now)]
    written = {id(each) for each in compress(recent, write(recent, skip_locked=True))}
    return [announce(each.after, each.now) if id(each) in written else None for each in drafts]


def _is_due(found: Table, now: Moment) -> bool:
    return deadlines.advance(found.state, now.play) is not found.state


def _stands(before: Table, after: State, now: Moment) -> bool:
    # A deadline that changes no rule's value still opens a choice, which players must see.
    return after == before.state and deadlines.next_due(after, now.play) == before.due_ms


def brought_up_to_date(found: Table, now: Moment) -> State:
    """A deadline waits until all that its player sent before it has been dealt with."""
    state = found.state
    due = deadlines.advance(state, now.play, _random)
    if due is state:
        return state
    awaited = filter(None, (state.players[side].user_id for side in deadlines.awaited(state)))
    heard = (presence.heard_until(STORE.group_of(found.code), user_id, now) for user_id in awaited)
    heard_until = min(heard, default=now.play)
    return state if deadlines.advance(state, heard_until) is state else due


def announce(after: Table, now: Moment) -> Result:
    bulletin = Bulletin.of(after, now.play)
    publish(STORE.group_of(after.code), "state", **bulletin._asdict())
    return Result(after, bulletin, now)


@transaction.atomic
def show_again(codes: Collection[str], now: Moment) -> None:
    """For what has changed beside the state, such as a player's name."""
    for code in sorted(codes):
        if STORE.amend(code, is_news=True):
            announce_listing(announce(table.read(code), now).table.state)


def announce_listing(state: State) -> None:
    if not state.options.private:
        publish(LISTINGS_GROUP, "listings")


def announce_seats(user_ids: Iterable[int | None]) -> None:
    """Tell players, on whatever page they are, that their matches are not what they were."""
    for user_id in filter(None, user_ids):
        publish(notifying.group_of(user_id), "seats")


def save(before: Table, state: State, now: Moment, *, leaver: int | None = None) -> Result | None:
    """None if somebody else has changed the match since it was read."""
    old = before.state
    if not state.outcome and (state.turn, state.turn_began_at) != (old.turn, old.turn_began_at):
        # A turn runs from when it is stored, however long ago this process read the clock.
        read, now = now, clock.caught_up(now)
        state = replace(state, turn_began_at=state.turn_began_at + now.play - read.play)
    draft = Draft.of(before, state, now)
    after = draft.after
    if draft.is_plain:
        return announce(after, now) if all(write([draft])) else None
    with transaction.atomic():
        if not all(write([draft])):
            return None
        _seat_and_unseat(after, old)
        if leaver and len(state.players) < len(old.players):
            publish(STORE.group_of(after.code), "left", user_id=leaver)
        is_offer = state.rematch_offered_by != old.rematch_offered_by
        if is_offer or len(state.players) != len(old.players):
            announce_seats({player.user_id for player in (*old.players, *state.players)})
        if state.status is not old.status:
            announce_listing(state)
            if state.status is Status.OVER:
                _finish(after, now)
        stored = table.read(after.code)
        telling.tell(before, stored, now, leaver=leaver)
        return announce(stored, now)


def _seat_and_unseat(after: Table, old: State) -> None:
    players, slow = after.state.players, after.state.options.is_slow
    for side in range(len(old.players), len(players)):
        values = columns.of_player(players[side])
        Seat.objects.create(match_id=after.id, number=side, slow=slow, **values)
        if (user_id := players[side].user_id) is not None:
            chat.admit(room_id=after.room_id, user_id=user_id)
        _name_in_class(after)
    for side in range(len(players), len(old.players)):
        if (user_id := old.players[side].user_id) is not None:
            Seat.objects.filter(match=after.id, number=side).delete()
            chat.show_out(room_id=after.room_id, user_id=user_id)


def _name_in_class(joined: Table) -> None:
    """Not in a match that strangers may be watching already."""
    if joined.state.options.private or any(person and person.alias for person in joined.people):
        users = [player.user_id for player in joined.state.players if player.user_id]
        for user_id, membership in access.names_in_class(users, is_full=True).items():
            Seat.objects.filter(match=joined.id, user=user_id).update(membership=membership)


def _finish(after: Table, now: Moment) -> None:
    state = after.state
    winner = state.outcome.winner if state.outcome else None
    ledger = {}
    if winner is not None and state.moves_points:
        winner_id, loser_id = state.players[winner].user_id, state.players[winner.other].user_id
        assert winner_id is not None
        assert loser_id is not None
        ledger = record_result(
            match_code=after.code, winner_id=winner_id, loser_id=loser_id, at=now.wall
        )
    STORE.amend(after.code, ended_at=now.wall)
    users = {user_id: row.user for user_id, row in ledger.items()} or User.objects.in_bulk(
        [player.user_id for player in state.players if player.user_id]
    )
    seats = []
    for side, player in zip(SIDES, state.players, strict=False):
        row, user = ledger.get(player.user_id or 0), users.get(player.user_id or 0)
        results = {
            "active": False,
            "won": None if winner is None else winner is side,
            "moves": len(state.moves_of(side)),
            "score": state.score_of(side),
            "points": user.points if user else None,
            "provisional": user.provisional if user else None,
            "points_change": row.change if row else None,
        }
        seats.append(Edit({"match_id": after.id, "number": int(side)}, results))
    rewrite(Seat, seats)
    if state.options.captain and (game := for_two().get(state.options.game)):
        game.offer("ended")(state)
