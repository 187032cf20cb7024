"""What is played on a release to make its data. `python -m tools.release` runs it.

Everything goes through pages, sockets, the API and commands, so every row is the release's own
work. The tests of all formats expect the same of the first ten players, so a new feature brings
new players.
"""

import signal

from tests.people import PASSWORD
from tests.upgrade.story import (
    accounts,
    events,
    friends,
    matches,
    moderation,
    notifications,
    programs,
    puzzles,
    school,
)
from tests.upgrade.story.cast import Cast

NAMES = ["Mercè", "Núria", "Àlex", "Jordi", "Laia", "Pau", "Tauró", "Brètol", "Xaval", "Oriol"]
ADDRESSES = {"Núria": "nuria@example.org", "Oriol": "oriol@example.org"}


def play(server):
    """Returns what the players take away: their cookies, their codes and what they last saw."""
    with Cast(server) as cast:
        for name in NAMES:
            cast.sign_up(name, email=ADDRESSES.get(name, ""))
        server.run("moderator", "add", "Mercè")
        notes = {"finished": matches.finish(cast)}
        moderation.talk_and_report(cast)
        moderation.moderate(cast)
        cast["Oriol"].follow("/accounts/delete/", password=PASSWORD)
        notes["puzzles"] = puzzles.play(cast["Núria"])

        post = cast.enter_context(notifications.Post(server))
        moderation.write_pages_and_banner(cast)
        notes["guests"] = accounts.play_as_guests(cast)
        notes["two_step"] = accounts.turn_on_two_step(cast.sign_up("Clara"))
        notes["learning"] = puzzles.learn(cast.sign_up("Ot"), notes["finished"]["rated"])
        notes["programs"] = programs.play(cast)
        notes |= friends.play(cast)
        notes["events"] = events.finish_and_plan(cast)
        notes["school"] = school.play(cast, post)

        # These come last, as their clocks are running.
        notes["events"]["running"] = events.leave_running(cast)
        notes["running"] = matches.leave_running(cast)
        notes["calls"] = notifications.leave_pending(cast, post)
        # A clean stop would tidy the sockets' rows away, and a power cut does not.
        server.stop(signal.SIGKILL)
    return {"cookies": cast.cookies, **notes}
