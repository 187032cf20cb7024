import json
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from django.db import connection
from hypothesis import given
from hypothesis import settings as hypothesis
from hypothesis import strategies as st

from core.refusal import Refusal
from core.today import Today
from tests.people import player
from tests.trencadis.games import replay, rig, solution_of, solve, unlock_all
from trencadis import columns, standings
from trencadis.actions import games, help, play, sweeps
from trencadis.actions.change import change, read
from trencadis.models import Daily, Puzzle
from trencadis.refusals import SolutionTomorrow, TooManyGames
from trencadis.rules.board import MOVES, SOLVED, Move
from trencadis.rules.commands import Word
from trencadis.rules.refusals import TooManyMoves
from trencadis.rules.setup import Choice

DAY = 24 * 3600


def timed(user, now, seconds=30):
    code = games.start_random(user_id=user.pk, choice=Choice(5, time_attack=True), now=now).code
    rig(code, time_limit=seconds * 1000)
    play.show(code=code, now=now, device="")
    return code


@pytest.mark.patient
def test_replaying_a_games_stored_commands_gives_its_stored_state(ana, now):
    unlock_all(ana)

    @hypothesis(max_examples=25)
    @given(
        st.integers(),
        st.lists(
            st.tuples(st.sampled_from([*MOVES, *Word, *Word]), st.integers(0, 15)), max_size=25
        ),
    )
    def check(seed, steps):
        at = now
        code = games.start_level(
            user_id=ana.pk, number=30 + seed % 21, now=at, random=Random(seed)
        ).code
        for command, wait in steps:
            at = at.after(wait)
            with suppress(Refusal):
                change(code, at, lambda game, command=command: command, device=None)
        puzzle = read(code)
        log = puzzle.commands.order_by("pk").values_list("text", "at_ms")
        assert replay(columns.setup_from(puzzle), log) == columns.game_from(puzzle)

    check()


def test_a_lost_connection_pauses_from_the_last_contact(ana, now):
    code = timed(ana, now, seconds=10)
    Puzzle.objects.update(contact_ms=now.after(5).play)
    for seconds in (11, 16, 18, 600):
        sweeps.sweep(now=now.after(seconds))
    game = play.show(code=code, now=now.after(900), device="").game
    assert (game.status, game.paused, game.time_left(0)) == ("playing", True, 5000)


def test_the_sweep_closes_a_game_whose_time_ran_out_in_front_of_its_player(ana, now):
    code = timed(ana, now, seconds=10)
    Puzzle.objects.update(contact_ms=now.after(11).play)
    sweeps.sweep(now=now.after(11))
    assert read(code).status == "lost"


def test_the_sweep_closes_a_game_untouched_for_seven_days(ana, now):
    code = games.start_level(user_id=ana.pk, number=1, now=now).code
    play.show(code=code, now=now, device="")
    sweeps.close_untouched(now=now.after(7 * DAY - 1))
    assert read(code).status == "playing"
    for _ in range(2):
        sweeps.close_untouched(now=now.after(7 * DAY + 1))
    assert (read(code).status, ana.progress.get().played) == ("abandoned", 1)


def test_a_new_game_abandons_the_open_one_of_its_own_mode_only(ana, now):
    free, first, second = (
        games.start_free_play(user_id=ana.pk, now=now).code,
        timed(ana, now),
        timed(ana, now),
    )
    assert [read(code).status for code in (free, first, second)] == [
        "playing",
        "abandoned",
        "playing",
    ]


def test_a_late_move_reads_and_writes_no_more_than_an_early_one_and_10000_is_the_last(ana, now):
    code = games.start_free_play(user_id=ana.pk, now=now).code

    def statements_of_move(n):
        Puzzle.objects.filter(code=code).update(
            **columns.of_game(replace(columns.game_from(read(code)), moves=n - 1))
        )
        verbs = []

        def note(execute, sql, *rest):
            verbs.append(sql.split()[0])
            return execute(sql, *rest)

        with connection.execute_wrapper(note):
            play.shift(code=code, move=MOVES[0], n=n, now=now, device="")
        return [verb for verb in verbs if verb not in ("SAVEPOINT", "RELEASE")]

    assert statements_of_move(5) == statements_of_move(10_000) == ["SELECT", "WITH", "INSERT"]
    with pytest.raises(TooManyMoves):
        statements_of_move(10_001)


def test_nothing_that_the_player_receives_depends_on_the_hidden_colours(client, ana, now):
    client.force_login(ana)
    code = games.start_random(
        user_id=ana.pk, choice=Choice(10, incognitus=True), now=now, random=Random(1)
    ).code
    setup = columns.setup_from(read(code))
    hidden = [place for place, mark in enumerate(setup.marks) if mark == "?"]
    others = list(setup.colours)
    for place, source in zip(hidden, hidden[1:] + hidden[:1], strict=True):
        others[place] = setup.colours[source]
    assert "".join(others) != setup.colours

    def received(colours):
        rig(code, colours=colours)
        Puzzle.objects.filter(code=code).update(version=1)
        page = client.get(f"/trencadis/games/{code}/").text
        seen = [[line for line in page.splitlines() if "csrfmiddlewaretoken" not in line]]
        seen += [
            play.shift(code=code, move=move, n=n, now=now, device="").state
            for n, move in enumerate(MOVES[::3], 1)
        ]
        seen += [
            client.get("/accounts/data/").json()["puzzles"][0]["board"],
            play.say(word=Word.ABANDON, device="", code=code, now=now).state,
        ]
        return seen

    first = received(setup.colours)
    assert first == received("".join(others))
    assert "".join(json.loads(first[-1])["board"]).count("?") == 6


def test_the_daily_puzzle_is_the_same_for_all_and_ranks_first_attempts_by_moves_then_time(
    ana, biel, carla, now
):
    attempts = [games.start_daily(user_id=user.pk, now=now) for user in (ana, biel, carla)]
    assert len({attempt.setup["colours"] for attempt in attempts}) == 1
    assert games.start_daily(user_id=ana.pk, now=now) == attempts[0]
    solve(attempts[0], now, detours=1)
    play.show(code=attempts[1].code, now=now, device="")
    solve(attempts[1], now.after(600))
    solve(attempts[2], now)
    solve(games.start_daily(user_id=ana.pk, now=now), now)
    ranking = standings.daily_ranking(standings.today(now.wall), now.wall)
    assert [attempt.user for attempt in ranking] == [carla, biel, ana]
    assert [standings.daily_rank(attempt, now.wall) for attempt in ranking] == [1, 2, 3]


def test_the_daily_puzzle_is_drawn_and_not_derived_from_the_date(now):
    openings = set()
    for name in ("ana", "biel", "carla"):
        openings.add(games.start_daily(user_id=player(name).pk, now=now).setup["colours"])
        Daily.objects.all().delete()
    assert len(openings) == 3


def test_a_streak_counts_days_in_a_row_and_waits_for_today(ana, now):
    for day in (0, 2, 3):
        solve(games.start_daily(user_id=ana.pk, now=now.after(day * DAY)), now.after(day * DAY))
    assert [Today.of(ana.pk, now.after(day * DAY).wall).streak for day in (3, 4, 5)] == [2, 2, 0]


def test_the_daily_solution_opens_the_next_day(ana, now):
    code = solve(games.start_daily(user_id=ana.pk, now=now), now).puzzle.code
    with pytest.raises(SolutionTomorrow):
        help.ask_to_be_shown(code=code, user_id=ana.pk, now=now)
    assert help.ask_to_be_shown(code=code, user_id=ana.pk, now=now.after(DAY)).solution


@pytest.mark.patient
def test_a_player_can_start_sixty_games_a_minute(ana, now, rate_limits):
    for _ in range(60):
        last = games.start_free_play(user_id=ana.pk, now=now)
    with pytest.raises(TooManyGames):
        games.start_free_play(user_id=ana.pk, now=now)
    assert read(last.code).status == "playing"


@pytest.mark.parametrize(
    ("path", "form", "status", "cause"),
    [
        ("levels/11/", {}, 403, "Level 11 is locked"),
        ("levels/0/", {}, 404, "Levels go from 1 to 50"),
        ("levels/51/", {}, 404, "Levels go from 1 to 50"),
        (
            "random/",
            {"difficulty": 11, "time_mode": "free"},
            200,
            "The difficulty goes from 1 to 10",
        ),
        ("random/", {"difficulty": 1, "time_mode": "slow"}, 200, "slow is not one of"),
        (f"puzzles/{SOLVED[:30]}", {}, 404, "link is broken"),
        (f"puzzles/{'y' * 45}/", {}, 404, "link is broken"),
        (f"puzzles/{SOLVED}/", {}, 409, "already solved"),
    ],
)
def test_a_bad_start_is_refused_with_its_cause(client, ana, path, form, status, cause):
    client.force_login(ana)
    response = client.post(f"/trencadis/{path}", form)
    assert (response.status_code, cause in response.text) == (status, True)
    assert not Puzzle.objects.exists()


def test_another_players_game_is_refused(client, ana, biel, now):
    code = games.start_free_play(user_id=ana.pk, now=now).code
    client.force_login(biel)
    for response in (
        client.get(f"/trencadis/games/{code}/"),
        *(client.post(f"/trencadis/games/{code}/{end}/") for end in ("handover", "solution")),
    ):
        assert (response.status_code, "no game with that code" in response.text) == (404, True)


def test_random_remembers_the_last_choice(client, ana):
    client.force_login(ana)
    client.post(
        "/trencadis/random/", {"difficulty": " 7", "time_mode": "attack", "incognitus": "on"}
    )
    form = client.get("/trencadis/random/").context["form"]
    assert form.initial == {
        "difficulty": 7,
        "time_mode": "attack",
        "limited_moves": False,
        "incognitus": True,
    }


def test_a_handed_over_board_can_be_won_here_or_by_anyone_with_its_link(client, ana, biel, now):
    free = games.start_free_play(user_id=ana.pk, now=now).code
    client.force_login(ana)
    assert "already solved" in client.post(f"/trencadis/games/{free}/handover/").text
    play.shift(code=free, move=Move.parse("C4+"), n=1, now=now, device="")
    link = client.post(f"/trencadis/games/{free}/handover/", follow=True).context["link_letters"]
    client.force_login(biel)
    client.post(f"/trencadis/puzzles/{link}/")
    for puzzle in Puzzle.objects.filter(mode="handover"):
        assert (
            play.shift(
                code=puzzle.code, move=Move.parse("C4-"), n=1, now=now, device=""
            ).game.status
            == "won"
        )
    assert client.post(f"/trencadis/games/{biel.puzzles.get().code}/solution/").json()["moves"] == [
        "C4-"
    ]
    assert solution_of(ana.puzzles.get(mode="handover").code) == ()
