"""A group's events: who is called, the weekly repeat, and the season."""

import csv
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.test import Client
from django.utils import timezone

from agenda import frame
from core.clock import Moment
from events.actions import corrections, entrants, organising
from events.models import Event
from moderation.actions import departure
from tests.events.room import DAY, Room
from tests.groups.school import Led
from tests.moderation.desk import signed_in
from tests.pages import words_of

pytestmark = pytest.mark.patient

MADRID = ZoneInfo("Europe/Madrid")
PUPILS = ("Núria P.", "Joan Vid.", "Joan Vil.", "Łukasz K.")


def room_of(led, now, *names, **terms):
    room = Room(now, organiser=led.leader, group_id=led.group.pk, **terms)
    for name in names:
        room.enter(led.place(name).user)
    return room


def held(led, now, *best_first, kind="league"):
    """To its end. Each beats all who come after."""
    room = room_of(led, now, *best_first, kind=kind, rounds=9).start()
    while room.event.status != "over":
        room.play_round(room.users)
        room.wait(20)
    return room


def table(led, **query):
    return list(csv.reader(led.get("table.csv", **query).content.decode("utf-8-sig").splitlines()))


def weekly(led, start):
    now = Moment(start - timedelta(days=1), 0)
    terms = {"starts_at": start, "weekly_at": start.time(), "zone": "Europe/Madrid"}
    return room_of(led, now, **terms)


def move_on(room, led):
    """To the next week's, if there is one."""
    coming = led.group.events.unfinished().first()
    room.code = coming.code if coming else room.code
    return coming and coming.starts_at.astimezone(MADRID)


def test_a_member_is_called_and_enters_with_a_tap_under_their_name(six_b, now):
    room, tablet = room_of(six_b, now), six_b.tablet("Núria P.")
    nuria, joan = (six_b.place(name).user_id for name in PUPILS[:2])

    def called():
        agendas = frame.of_each([nuria, joan, six_b.leader.pk])
        return [pk for pk, each in agendas.items() if "group_events" in each.frame]

    assert called() == [nuria, joan]
    assert f'action="{room.path}join/"' in tablet.get("/").text
    assert tablet.post(f"{room.path}join/").url == room.path
    assert "Núria P." in words_of(six_b.browser.get(f"{room.path}results/"))
    assert called() == [joan]
    room.order(organising.lock)
    assert called() == []


def test_the_form_makes_a_weekly_event_only_for_a_group_with_a_first_time(six_b):
    day = timezone.localdate() + timedelta(days=3)
    asked = {"name": "Club", "kind": "cup", "weekly": "on", "zone": "Europe/Madrid"}
    whole = asked | {"group": six_b.group.code, "starts_at": f"{day}T17:00"}
    for fields, words in (
        ({**whole, "group": ""}, "Only an event of a class or a club"),
        ({**whole, "starts_at": ""}, "Say when the first one starts"),
        ({**whole, "turn_days": 1}, "cannot repeat weekly"),
        ({"name": "Club", "kind": "arena", "turn_days": 1}, "Only a league or a cup"),
    ):
        assert words in words_of(six_b.browser.post("/events/new/", fields))
    six_b.browser.post("/events/new/", whole)
    assert Event.objects.values_list("weekly_at", "zone").get() == (time(17), "Europe/Madrid")


def test_a_weekly_event_crosses_a_change_of_the_clocks_and_a_week_can_be_skipped(six_b):
    room = weekly(six_b, datetime(2031, 3, 26, 17, tzinfo=MADRID))
    for name in PUPILS[:2]:
        room.enter(six_b.place(name).user)
    room.wait(DAY)
    room.play_round(room.users)
    room.order(organising.end)
    room.wait()
    assert move_on(room, six_b) == datetime(2031, 4, 2, 15, tzinfo=UTC)
    room.order(organising.skip_week)
    assert move_on(room, six_b) == datetime(2031, 4, 9, 17, tzinfo=MADRID)
    room.order(organising.end)
    room.wait()
    assert move_on(room, six_b) is None


def test_an_event_to_which_nobody_comes_lapses_quietly_and_three_end_the_repeat(six_b):
    room = weekly(six_b, datetime(2031, 1, 8, 17, tzinfo=MADRID))
    for week in range(3):
        assert move_on(room, six_b).day == 8 + 7 * week
        room.wait((room.event.starts_at - room.now.wall).total_seconds())
        room.wait(14 * 60)
        assert room.event.status == "waiting"
        room.wait(2 * 60)
    assert move_on(room, six_b) is None
    assert room.path not in six_b.get().text + six_b.browser.get("/events/").text


def test_one_that_lacks_entrants_at_its_time_starts_once_they_have_come(six_b):
    room = weekly(six_b, datetime(2031, 1, 8, 17, tzinfo=MADRID))
    room.wait(DAY + 120)
    for name in PUPILS:
        room.enter(six_b.place(name).user)
        room.wait(20)
        assert room.event.status == "waiting"
    room.wait(10)
    assert room.event.status == "running"


@pytest.mark.parametrize("end", ["ban", "deletion"])
def test_a_repeat_ends_with_its_group_or_its_only_leader(six_b, end):
    room = weekly(six_b, datetime(2031, 1, 8, 17, tzinfo=MADRID))
    if end == "ban":
        corrections.end_events_of(organiser=six_b.leader, back_at=None, now=room.now)
    else:
        departure.delete_group(group=six_b.group, now=room.now)
    room.wait(2 * DAY)
    assert not Event.objects.unfinished().exists()


def test_a_season_adds_up_follows_its_results_and_keeps_its_champion(six_b, now):
    nuria, joan, vila, lukasz = PUPILS
    first = held(six_b, now.after(-999), nuria, joan, vila)
    held(six_b, first.now, joan, nuria, kind="swiss")
    assert table(six_b) == [
        ["rank", "name", "score", "played"],
        ["1", joan, "16", "2"],
        ["2", nuria, "12", "2"],
        ["3", vila, "2", "1"],
    ]
    cup = room_of(six_b, now, vila, nuria, joan, lukasz, kind="cup").start()
    assert sorted(cup.column("seed"), key=cup.column("seed").get) == [
        six_b.place(name).user.username for name in (joan, nuria, vila, lukasz)
    ]
    for _ in range(2):
        six_b.post("table/close/")
    assert (len(table(six_b)), six_b.group.seasons.count()) == (1, 1)
    assert f"Champion: {joan}" in words_of(six_b.tablet(nuria).get(f"{six_b.path}table/?season=1"))

    cheat = six_b.place(joan).user
    for code in corrections.events_scored_in(cheat):
        corrections.disqualify(code=code, user=cheat, but_against=[])
    assert [row[1] for row in table(six_b, season=1)[1:]] == [nuria, vila, joan]
    departure.delete_account(player=six_b.place(nuria).user, now=now)
    assert table(six_b, season=1)[1][:3] == ["1", "Deleted player", "10"]


def test_a_teacher_takes_their_place_but_is_not_in_a_classs_season(six_b, now):
    room = room_of(six_b, now, kind="league")
    for who in (six_b.leader, six_b.place("Núria P.").user, six_b.place("Joan Vid.").user):
        room.enter(who)
    room.start()
    for _ in range(3):
        room.play_round(room.users)
        room.wait(20)
    assert table(six_b)[1:] == [["1", "Núria P.", "6", "1"], ["2", "Joan Vid.", "2", "1"]]
    room.order(entrants.remove, list(room.users)[-1])
    assert table(six_b)[1:] == [["1", "Núria P.", "2", "1"]]


@pytest.mark.parametrize("kind", ["arena", "swiss", "league", "cup", "race"])
def test_nobody_outside_a_class_gets_into_its_event_by_its_pin(six_b, carla, now, kind):
    room = room_of(six_b, now, "Núria P.", kind=kind)
    for stranger in (Client(), signed_in(carla)):
        door = stranger.post("/join/", {"pin": room.event.pin}).url
        refusal = stranger.post(f"{door}join/", {"name": "Pep", "as_guest": "on"})
        assert (refusal.status_code, "for its class alone" in refusal.text) == (409, True)
        assert "Núria" not in refusal.text + stranger.get(door).text
        assert stranger.get(f"{door}results/").status_code in (302, 404)


def test_a_lessons_guests_are_not_carried_into_the_classs_tournament(six_b, now):
    room = room_of(six_b, now, "Núria P.", kind="ask", rounds=1)
    room.enter("Pep")
    organising.end(code=room.start().code, by=six_b.leader.pk, now=now)
    again = organising.run_again(code=room.code, by=six_b.leader.pk, now=now)
    assert [each.user.is_pupil for each in Event.objects.get(code=again).entrants.all()] == [True]


def test_a_season_is_for_its_group_and_a_new_year_closes_it(six_b, now, ana):
    held(six_b, now.after(-999), *PUPILS[:3])
    assert signed_in(ana).get(f"{six_b.path}table/").status_code == 404
    six_b.post("new-year/", name="7B")
    assert (len(table(six_b)), len(table(six_b, season=1))) == (1, 4)
    assert len(table(Led(name="5A", leader=six_b.leader), season=1)) == 1
