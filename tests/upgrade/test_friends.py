"""What `story/friends.py` and `story/notifications.py` left waiting."""

from tests.upgrade.games import Game, what_matters_in
from tests.upgrade.upgraded import data_of
from tools.stack import eventually

FIRST_FORMAT = 2


def back_at(upgraded, match, *names):
    left = upgraded.notes["slow"][match]
    game = Game.at(left["code"], *map(upgraded.returning, names))
    assert what_matters_in(game.wires[0].state) == left["seen"]
    return game


def test_follows_and_choices_hold(upgraded):
    anna, dani = map(upgraded.returning, ["Anna", "Dani"])
    assert data_of(anna)["followed"] == ["Bruna"]
    assert "Cesc" in anna.get("/players/").text
    assert dani.post("/players/Anna/challenge/", turn_days=1).is_client_error
    assert dani.socket("/ws/lobby/").refused("chat", text="Hola") == "chat_restricted"


def test_a_slow_match_goes_on_from_the_middle_of_a_salvo_and_moves_points(upgraded):
    game = back_at(upgraded, "playing", "Anna", "Bruna")
    assert game.wires[0].next("chat")["text"] == "Demà continuem"
    assert game.state["shots_left"] == 3
    assert game.state["remaining_ms"] > 0.99 * game.state["turn_seconds"] * 1000
    winner, loser = game.won_by(game.players[0])["seats"]
    assert winner["points_change"] > 0 > loser["points_change"]


def test_a_slow_match_with_one_fleet_placed_is_finished(upgraded):
    game = back_at(upgraded, "placing", "Cesc", "Dani").place()
    game.won_by(game.players[1])


def test_the_link_to_a_slow_match_can_still_be_taken_up(upgraded):
    code, guest = upgraded.notes["slow"]["waiting"]["code"], upgraded.live.player()
    guest.follow(f"/matches/{code}/join/")
    Game.at(code, upgraded.returning("Dani"), guest).place().won_by(guest)


def test_an_open_challenge_is_accepted_on_its_terms(upgraded):
    maker, target = map(upgraded.returning, ["Cesc", "Bruna"])
    code = target.follow(f"/challenges/{upgraded.notes['challenges']['to accept']}/accept/")
    state = Game.at(code, maker, target).place().won_by(target)
    assert (state["board"], state["mode"]) == ("skirmish", "alternative")


def test_an_open_challenge_is_declined(upgraded):
    def statuses():
        made = data_of(upgraded.returning("Dani"))["challenges_made"]
        return [each["status"] for each in made if each["target__username"] == "Cesc"]

    assert statuses() == ["open"]
    code = upgraded.notes["challenges"]["to decline"]
    upgraded.returning("Cesc").follow(f"/challenges/{code}/decline/")
    assert statuses() == ["declined"]


def test_answered_challenges_stay_answered(upgraded):
    codes = upgraded.notes["challenges"]
    anna, bruna = map(upgraded.returning, ["Anna", "Bruna"])
    assert anna.post(f"/challenges/{codes['declined']}/accept/").is_client_error
    assert bruna.post(f"/challenges/{codes['cancelled']}/accept/").is_client_error
    accepted = anna.get(f"/challenges/{codes['accepted']}/")
    assert accepted.headers["location"] == f"/matches/{upgraded.notes['slow']['playing']['code']}/"


def test_a_place_in_quick_pairing_is_kept(upgraded):
    [place] = data_of(upgraded.returning("Dani"))["place_in_quick_pairing"]
    assert place["board"] == "skirmish"


def test_a_pending_call_reaches_its_browser_under_the_key_that_it_subscribed_to(upgraded):
    calls, device = upgraded.notes["calls"], upgraded.devices["Ona"]
    [message] = eventually(lambda: device.shown)
    assert message["url"] == f"/challenges/{calls['challenge']}/"
    assert device.signed_by == calls["public_key"]


def test_the_link_in_an_old_mail_stops_the_mails(upgraded):
    def is_mailed():
        return "mail" in [each["by"] for each in data_of(upgraded.returning("Ona"))["calls"]]

    [ona] = [pk for pk, row in upgraded.before["accounts_user"].items() if row["username"] == "Ona"]
    receivers = upgraded.before["push_receiver"].values()
    [token] = [row["token"] for row in receivers if row["user_id"] == ona and not row["endpoint"]]
    assert is_mailed()
    upgraded.live.visitor().post(f"/accounts/calls/stop/{token}/")
    assert not is_mailed()
