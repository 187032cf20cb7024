"""What a page or a list costs the database, for whoever it costs most."""

from unittest.mock import patch

import pytest
from django.db.backends.utils import CursorWrapper

from accounts.actions import conduct
from challenges import actions as challenges
from core import clock
from friends.models import Follow
from groups.actions import homework, people
from matches.actions import seats
from tests.access import asking
from tests.access.test_table import API, PAGES
from tests.access.world import SLOW
from tests.battleship.matches import conceded, started
from tests.events.room import Room
from tests.moderation.desk import reported, said
from tests.people import player, pupil
from tests.trencadis.games import win_level

pytestmark = [pytest.mark.thorough, pytest.mark.parametrize("portal", ["open"], indirect=True)]

MOST = 10
OVER = {
    "/": 16,
    "/your-turn/": 12,
    "/api/me": 13,
    "/players/{player}/": 18,
    "/players/{pupil}/": 17,
    "/players/{real_name}/": 17,
    "/matches/{open_match}/": 11,
    "/events/{class_event}/": 12,
    "/events/{class_event}/games/": 12,
    "/groups/{class}/": 15,
    "/groups/{club}/": 13,
    "/groups/{class}/people/{place}/": 13,
    "/groups/{club}/people/{member}/": 12,
}
"""The pages that miss that target, and what they take."""
DOWNLOADS = ("/accounts/data/", "/groups/{class}/records.zip")
READERS = "PUTM"


def queries_of(world):
    """By route and reader. The API asks from other threads, so a connection's hook would not do."""
    counts, execute = {}, CursorWrapper._execute
    with patch.object(CursorWrapper, "_execute", autospec=True, side_effect=execute) as spy:
        for row in PAGES + API:
            is_measured = row.method == "GET" and row.address not in DOWNLOADS
            for who in (who for who in READERS if is_measured and who in row.open):
                spy.reset_mock()
                asking.of_a_page(world, who, "GET", row.about(world.things), "text/html")
                sent = (call.args[1] for call in spy.call_args_list)
                counts[row.address, who] = sum(sql.lstrip("(").startswith("SELECT") for sql in sent)
    return counts


def add_one_of_each(world, number):
    now, owner, teacher = world.now, world.users["P"], world.users["T"]
    other, child = player(f"Altre{'e' * number}"), pupil(f"Nen{'a' * number}", world.group)
    people.join(code=world.things["club"], user=other, at=now.wall)
    homework.assign(
        group=world.group, keys=[f"level:{2 + number}"], due=now.wall.date(), at=now.wall
    )
    for user in (other, child):
        win_level(user, 1, now)
    conceded(other, owner, now)
    started(owner, other, now, turn_seconds=SLOW.turn_seconds)
    seats.create(user_id=other.pk, options=SLOW, now=now)
    challenges.make(maker=other, target=owner, options=SLOW, now=now)
    challenges.make(maker=child, target=world.users["U"], options=SLOW, now=now)
    Follow.objects.bulk_create([Follow(follower=other, followed=owner)])
    Follow.objects.create(follower=owner, followed=player(f"Amic{'s' * number}"))
    Room(now, owner, other, organiser=other, private=False)
    Room(now, child, organiser=teacher, group_id=world.group.pk)
    reported(owner, said(other, "Hello", now), now)
    conduct.block(blocker=owner, blocked=player(f"Pesat{'s' * number}"))


def test_no_page_takes_more_than_ten_nor_more_with_more_rows(portal, world, monkeypatch):
    monkeypatch.setattr(clock, "now", lambda: world.now)  # Or some request would take its pulse.
    add_one_of_each(world, 0)
    few = queries_of(world)
    for number in (1, 2, 3):
        add_one_of_each(world, number)
    many = queries_of(world)
    assert {page: (few[page], n) for page, n in many.items() if n > few[page]} == {}
    assert {page: n for page, n in many.items() if n > OVER.get(page[0], MOST)} == {}
