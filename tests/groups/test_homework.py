"""Homework is ticked off by playing, and the grid says who needs help."""

import json
import re
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from battleship import training
from battleship.actions import exercises
from battleship.actions.fleets import place
from battleship.models import Exercise
from battleship.rules.battle import battle_of
from core.clock import Moment
from matches import table
from matches.actions import play as match_play
from matches.actions import seats
from matches.rules.options import Options
from matches.rules.state import Side
from tests.battleship.matches import FLEET
from tests.groups.school import JSON
from tests.pages import words_of
from tests.trencadis.games import solution_of, solve, win_level
from trencadis.actions import games, play
from trencadis.method.lessons import LESSONS
from trencadis.models import Puzzle
from trencadis.rules.commands import Word


def give_up(puzzle, now):
    play.shift(code=puzzle.code, move=solution_of(puzzle.code)[0].opposite, n=1, now=now, device="")
    play.say(code=puzzle.code, word=Word.ABANDON, now=now, device="")


def users_of(led):
    return [led.place(name).user for name in led.cards]


def test_the_grid_has_done_late_stuck_begun_and_nothing(six_b, now):
    nuria, vidal, vila, _ = users_of(six_b)
    win_level(nuria, 1, now)
    six_b.assign("level:1", " Level:2 ", "level:1", days=1)
    win_level(nuria, 2, Moment(now.wall + timedelta(days=3), now.play))
    for user, tries in ((vidal, 3), (vila, 2)):
        for _ in range(tries):
            give_up(games.start_level(user_id=user.pk, number=2, now=now), now)
    assert six_b.grid() == {
        "name": ["level:1", "level:2"],
        "Joan Vid.": ["", "stuck"],
        "Joan Vil.": ["", "begun"],
        "Núria P.": ["done", "late"],
        "Łukasz K.": ["", ""],
    }
    assert "Stuck Joan Vid. Level 2 Nothing yet Łukasz K." in words_of(six_b.get("progress/"))
    win_level(vidal, 2, now)
    assert six_b.grid()["Joan Vid."] == ["", "done"]


def test_homework_is_on_time_until_the_portals_midnight(six_b, now, settings):
    settings.TIME_ZONE = "America/Mexico_City"
    due = six_b.assign("level:1", days=1).due
    evening = datetime(due.year, due.month, due.day, 23, tzinfo=timezone.get_default_timezone())
    for user, hours in zip(users_of(six_b), (0, 2), strict=False):
        win_level(user, 1, Moment(evening.astimezone(UTC) + timedelta(hours=hours), now.play))
    assert (six_b.grid()["Núria P."], six_b.grid()["Joan Vid."]) == (["done"], ["late"])


def test_a_pupil_sees_their_own_row_alone_and_is_told_who_else_does(six_b):
    six_b.assign("daily")
    tablet = six_b.tablet("Núria P.")
    assert list(six_b.grid(tablet)) == ["name", "Núria P."]
    assert "Joan" not in tablet.get(f"{six_b.path}progress/").text
    front = words_of(tablet.get("/"))
    assert front.index("Your teacher sees what you have done") < front.index("Solve a mosaic")


def test_a_level_that_is_set_is_open_and_unlocks_nothing_else(six_b, now):
    homework, tablet = six_b.assign("level:23"), six_b.tablet("Núria P.")
    begin = f"{six_b.path}homework/{homework.pk}/tasks/level:23/"
    assert begin in tablet.get("/").text
    assert tablet.post(begin).url == tablet.post(begin).url
    solve(Puzzle.objects.get(), now)
    assert six_b.grid()["Núria P."] == ["done"]
    assert [tablet.post(f"/trencadis/levels/{n}/").status_code for n in (11, 22, 23, 24)] == [
        403,
        403,
        302,
        403,
    ]
    six_b.post(f"homework/{homework.pk}/take-back/")
    assert tablet.post("/trencadis/levels/23/").status_code == 403


def test_a_task_that_would_abandon_a_level_with_moves_asks_first(six_b, now):
    six_b.assign("level:3", "level:4")
    puzzle = games.start_level(user_id=users_of(six_b)[0].pk, number=3, now=now)
    play.shift(code=puzzle.code, move=solution_of(puzzle.code)[0], n=1, now=now, device="")
    tablet = six_b.tablet("Núria P.")
    same, other = re.findall(r'formaction="([^"]*/tasks/level:\d/)"', tablet.get("/").text)
    assert tablet.post(same, {"ask": "on"}).url == puzzle.get_absolute_url()
    assert "“Level 3” is open, with 1 move made" in words_of(tablet.post(other, {"ask": "on"}))


def test_the_spreadsheet_is_in_words_for_people_and_the_same_in_any_language_for_programs(six_b):
    due, spanish = six_b.assign("level:3").due, {"Accept-Language": "es"}
    plain, worded = (
        six_b.browser.get(f"{six_b.path}progress.csv{query}", headers=spanish)
        for query in ("", "?in-words")
    )
    assert plain.content.decode("utf-8-sig").splitlines()[0] == "name,level:3"
    assert re.search(f"Nivel 3.*{due}.*Núria P.\\W+0", worded.text, re.DOTALL)
    assert "progress-6b-" in worded["Content-Disposition"]


def test_a_game_leads_back_to_homework_for_whoever_has_any(six_b):
    tablet = six_b.tablet("Núria P.")
    game = tablet.post("/trencadis/levels/1/").url
    assert "My homework" not in tablet.get(game).text
    six_b.assign("level:1")
    assert "My homework" in tablet.get(game).text


def test_only_misses_at_the_exercise_in_hand_make_a_lesson_stuck(six_b, now):
    six_b.assign("lesson:1")
    seen, nuria = [], users_of(six_b)[0]
    for end in (give_up, give_up, solve, give_up, give_up, give_up, solve):
        end(games.start_lesson(user_id=nuria.pk, number=1, now=now), now)
        seen += six_b.grid()["Núria P."]
    assert seen == ["begun"] * 5 + ["stuck", "begun"]


def test_a_term_that_is_set_ahead_keeps_this_week_in_the_grid(six_b):
    for week in range(8):
        six_b.assign(*(f"level:{5 * week + n}" for n in range(1, 6)), days=7 * week)
    assert [tasks[0].key for tasks in six_b.get("progress/").context["shown"]] == [
        f"level:{n}" for n in (1, 6, 11, 16, 21, 26)
    ]


def test_a_level_that_is_set_has_no_lock_but_for_whoever_set_it(six_b):
    six_b.assign("level:12")
    tablet, page = six_b.tablet("Núria P."), "/trencadis/levels/"
    assert set(range(11, 51)) - tablet.get(page).context["locked"] == {12}
    assert 12 in six_b.browser.get(page).context["locked"]
    assert six_b.browser.post(f"{page}12/", headers=JSON).json()["code"] == "level_locked"


def test_best_shots_that_were_missed_long_ago_take_no_answers_from_a_new_task(six_b, now):
    six_b.assign("best-shot:10")
    six_b.group.homework.update(due=timezone.localdate() - timedelta(days=20))
    six_b.assign("best-shot:1")
    nuria = users_of(six_b)[0]
    position = exercises.set_next(user_id=nuria.pk, at=now.wall)
    exercises.answer(code=position.code, user_id=nuria.pk, cell=training.best_cells(position)[0])
    assert six_b.grid()["Núria P."][-1] == "done"


def test_a_lesson_is_done_with_its_last_exercise(six_b, now):
    six_b.assign("lesson:1")
    seen = []
    for _ in LESSONS[0].lengths:
        solve(games.start_lesson(user_id=users_of(six_b)[0].pk, number=1, now=now), now)
        seen += six_b.grid()["Núria P."]
    assert seen == ["begun"] * (len(seen) - 1) + ["done"]


def test_the_daily_puzzle_counts_from_the_day_on_which_it_is_set(six_b, now):
    for user, days in zip(users_of(six_b), (0, -1), strict=False):
        then = Moment(now.wall + timedelta(days=days), now.play)
        solve(games.start_daily(user_id=user.pk, now=then), then)
    six_b.assign("daily")
    assert (six_b.grid()["Núria P."], six_b.grid()["Joan Vid."]) == (["done"], [""])


def test_each_position_that_is_answered_counts_for_one_task(six_b, now):
    nuria = users_of(six_b)[0]
    first = exercises.set_next(user_id=nuria.pk, at=now.wall)

    def answer(is_right):
        waiting = nuria.exercises.filter(answer="").first() or Exercise.objects.create(
            user=nuria,
            counts=True,
            created_at=now.wall,
            board=first.board,
            sea=first.sea,
            sunk=[],
            heat=first.heat,
        )
        best = training.best_cells(first)
        others = (c for c in first.cells if c not in best and first.sea[c.row][c.column] == ".")
        exercises.answer(
            code=waiting.code, user_id=nuria.pk, cell=best[0] if is_right else next(others)
        )
        return six_b.grid()["Núria P."]

    six_b.assign("best-shot:1")
    second = six_b.assign("best-shot:4", days=8)
    assert [answer(right) for right in (True, False, False, False, True)] == [
        ["done", ""],
        ["done", "begun"],
        ["done", "begun"],
        ["done", "stuck"],
        ["done", "done"],
    ]
    tries = six_b.get(f"people/{six_b.place('Núria P.').pk}/homework/{second.pk}/best-shot:4/").text
    [latest, *_] = re.findall(r'href="(/battleship/best-shot/\w+/)"', tries)
    assert "Núria P." in six_b.browser.get(latest).text
    assert six_b.tablet("Joan Vid.").get(latest).status_code == 404


def against(captain, user, now, *, wins):
    options = Options(no_pause=True, mode="alternative", captain=captain)
    code = seats.challenge_computer(user_id=user.pk, level="normal", options=options, now=now)
    battle = battle_of(place(code=code, user_id=user.pk, ships=FLEET, now=now).table.state)
    if not wins:
        return match_play.withdraw(code=code, user_id=user.pk, now=now)
    if battle.turn is Side.JOINER:
        water = next(c for c in battle.board.cells if all(c not in s.cells for s in FLEET))
        match_play.move_for_computer(
            code=code, what=water, chosen_on=table.read(code).version, now=now
        )
    for cell in (cell for ship in battle.fleet_of(Side.JOINER) for cell in ship.cells):
        match_play.move(code=code, user_id=user.pk, what=cell, now=now)
    return None


def test_beating_a_captain_counts_for_that_captain_and_leads_to_the_replay(six_b, now):
    nuria, vidal, *_ = users_of(six_b)
    homework = six_b.assign("captain:4", "captain:5", "captain:6")
    against(5, nuria, now, wins=True)
    for _ in range(3):
        against(5, vidal, now, wins=False)
    assert (six_b.grid()["Núria P."], six_b.grid()["Joan Vid."]) == (
        ["", "done", ""],
        ["", "stuck", ""],
    )
    own = f"people/{six_b.place('Núria P.').pk}/"
    [replay] = re.findall(
        r'href="(/matches/\w+/replay/)"',
        six_b.get(f"{own}homework/{homework.pk}/captain:5/").text,
    )
    assert six_b.browser.get(replay).status_code == 200
    assert ["data-live" in six_b.get(f"{own}analysis/").text for _ in range(2)] == [True, False]
    assert words_of(six_b.get(f"{own}analysis/")).split()[-1].isdigit()


def test_a_cell_leads_to_the_tries_and_each_to_the_moves_that_were_made(six_b, now):
    six_b.assign("level:3")
    puzzle = games.start_level(user_id=users_of(six_b)[0].pk, number=3, now=now)
    give_up(puzzle, now)
    [cell] = re.findall(r'class="state begun" href="([^"]+)"', six_b.get("progress/").text)
    [replay] = re.findall(r'href="([^"]+/replay/)"', six_b.browser.get(cell).text)
    record = re.search(r'id="record"[^>]*>(.*?)</script>', six_b.browser.get(replay).text)[1]
    assert json.loads(record)["moves"] == [solution_of(puzzle.code)[0].opposite.name]


def test_a_clubs_leader_sees_no_game_from_before_a_member_joined(club, ana, now):
    def tried(at):
        give_up(puzzle := games.start_level(user_id=ana.pk, number=3, now=at), at)
        return f"/trencadis/games/{puzzle.code}/replay/"

    before = tried(Moment(now.wall - timedelta(days=1), now.play))
    club.joined_by(ana)
    club.assign("level:3")
    since = tried(Moment(timezone.now(), now.play))
    [cell] = re.findall(r'class="state \w+" href="([^"]+)"', club.get("progress/").text)
    assert re.findall(r'href="([^"]+/replay/)"', club.browser.get(cell).text) == [since]
    assert [club.browser.get(each).status_code for each in (before, since)] == [404, 200]


def test_a_leader_cannot_learn_todays_puzzle_from_a_members_replay(club, ana, now):
    club.joined_by(ana)
    now = Moment(timezone.now(), now.play)
    puzzle = games.start_daily(user_id=ana.pk, now=now)
    solve(puzzle, now)
    assert club.browser.get(f"/trencadis/games/{puzzle.code}/replay/").status_code == 409


def test_a_members_weeks_begin_when_they_join_and_a_star_counts_once(club, ana, now):
    win_level(ana, 1, Moment(now.wall - timedelta(days=20), now.play))
    club.joined_by(ana)
    for number in (1, 2, 2):
        win_level(ana, number, Moment(timezone.now(), now.play))
    weeks = re.findall(
        r'<tr><th scope="row">.*?</th><td class="number">(\d+)',
        club.get(f"people/{ana.memberships.get().pk}/").text,
    )
    assert weeks == ["3"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"tasks": []}, "Tick at least one task"),
        ({"tasks": ["level:51"]}, "level:51 is not one of"),
        ({"due": "2001-01-01"}, "from today to a year ahead"),
        ({"due": "soon"}, "valid date"),
    ],
)
def test_bad_homework_is_refused_with_its_cause(club, fields, cause):
    page = club.post("homework/new/", **{"tasks": ["daily"], "due": timezone.localdate()} | fields)
    assert (cause in page.text, club.group.homework.count()) == (True, 0)


def test_homework_that_is_sent_twice_is_set_once(club):
    assert club.assign("daily") == club.assign("daily")


def test_the_grids_queries_do_not_grow_with_pupils_tasks_or_history(six_b, now):
    def queries():
        with CaptureQueriesContext(connection) as seen:
            six_b.get("progress/live/")
        return len(seen)

    kinds = ["level:1", "lesson:1", "daily", "best-shot:3", "captain:1"]
    six_b.assign(*kinds)
    queries()
    before = queries()
    six_b.add("Aina\nPau")
    six_b.assign("level:2", "level:3", *kinds, days=9)
    for user in users_of(six_b):
        win_level(user, 1, now)
    assert queries() == before
