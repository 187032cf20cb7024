"""Every way in that a release handed out, besides a password: cookies, codes and tokens."""

from tests.accounts.authenticator import code_for
from tests.api.programs import Program, play_out, seated
from tests.pages import words_of
from tests.people import PASSWORD
from tests.upgrade.upgraded import data_of, is_signed_in

FIRST_FORMAT = 2


def test_a_guest_has_their_progress_and_keeps_it_on_signing_up(upgraded):
    guest = upgraded.returning("Gavina")
    before = data_of(guest)
    after = data_of(guest.sign_up("Gavina"))
    assert (before["account"]["guest"], after["account"]["guest"]) == (True, False)
    for data in (before, after):
        assert [match["code"] for match in data["matches"]] == [upgraded.notes["guests"]["match"]]
        assert [(row["level"], row["won"]) for row in data["levels"]] == [(1, 1)]


def test_an_events_guest_has_their_name_in_it(upgraded):
    entered = data_of(upgraded.returning("Joan Vila"))["events_entered"]
    assert [each["name"] for each in entered] == ["Joan Vila"] * 3


def gets_in_with(upgraded, code):
    visitor = upgraded.live.visitor()
    visitor.follow("/accounts/login/", login="Clara", password=PASSWORD)
    assert not is_signed_in(visitor)
    visitor.post("/accounts/2fa/authenticate/", code=code)
    return is_signed_in(visitor)


def test_two_step_login_takes_the_apps_code_and_the_recovery_codes_that_are_left(upgraded):
    kept = upgraded.notes["two_step"]
    assert gets_in_with(upgraded, code_for(kept["secret"]))
    assert gets_in_with(upgraded, kept["recovery_codes"][0])
    assert not gets_in_with(upgraded, kept["spent"])


def program(upgraded, name):
    return Program(upgraded.live, token=upgraded.notes["programs"]["tokens"][name])


def test_each_token_can_do_what_it_could(upgraded):
    playing, reading = program(upgraded, "playing"), program(upgraded, "read-only")
    assert playing.get("/me")["name"] == reading.get("/me")["name"] == "Ada"
    assert playing.open("/puzzles/levels/1")
    assert reading.refused("/puzzles/levels/1") == (403, "read_only_token")
    assert program(upgraded, "revoked").denied("/me") == (401, "bad_token")


def test_a_request_that_is_sent_again_gets_its_first_answer(upgraded):
    sent = upgraded.notes["programs"]["receipt"]
    again = program(upgraded, "playing").http.post(
        sent["path"], json=sent["fields"], headers={"Idempotency-Key": sent["key"]}
    )
    assert again.json() == sent["answer"]


def test_the_bots_play_on_from_their_points_and_are_in_their_event(upgraded):
    bots = [program(upgraded, name) for name in ("Sonar", "Radar")]
    notes = upgraded.notes["programs"]
    earlier = bots[0].state(notes["rated"])["seats"][0]
    later = play_out(seated(*bots, mode="alternative"), *bots)["seats"][0]
    assert later["points"] - earlier["points"] == later["points_change"] > 0
    assert all(bot.get(f"/events/{notes['event']}")["you"] for bot in bots)
    assert "Sonar" in words_of(upgraded.returning("Ada").get("/accounts/programs/"))


def test_the_superuser_has_the_pages_that_everybody_reads(upgraded):
    root, visitor = upgraded.returning("Arrel"), upgraded.live.visitor()
    assert "Contact (English)" in words_of(root.get("/admin/flatpages/flatpage/"))
    terms = visitor.get("/terms/")
    assert "<strong>net</strong>" in terms.text
    assert "Divendres hi ha torneig" in words_of(terms)
