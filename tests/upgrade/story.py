"""What is played on a release to make its data. `python -m tools.release` runs it.

Everything goes through pages, sockets and commands, so every row is the release's own work.
"""

import re
import signal

from battleship.rules.grid import CELLS
from tests.battleship.matches import SHIPS, Duel
from tests.live import Live
from tests.people import PASSWORD
from tests.trencadis.games import position_from
from trencadis.solver import solve

NAMES = ["Mercè", "Núria", "Àlex", "Jordi", "Laia", "Pau", "Tauró", "Brètol", "Xaval", "Oriol"]
NEW_NAMES = {"Xaval": "Grumet", "Oriol": "Oriolet"}


def play(server):
    """Returns what the players take away: their cookies, their codes and what they last saw."""
    with Live(server) as live:
        people = {name: _sign_up(live, name) for name in NAMES}
        server.run("moderator", "add", "Mercè")
        finished = _finish_matches(live, people)
        _talk_and_report(people)
        _moderate(people)
        people["Oriol"].follow("/accounts/delete/", password=PASSWORD)
        puzzles = _play_puzzles(people["Núria"])
        running = _leave_matches_running(live, people)
        # A clean stop would tidy the sockets' rows away, and a power cut does not.
        server.stop(signal.SIGKILL)
    cookies = {person.name: person.http.cookies.get("sessionid") for person in people.values()}
    return {"cookies": cookies, "finished": finished, "running": running, "puzzles": puzzles}


def _sign_up(live, name):
    email = {"Núria": "nuria@example.org", "Oriol": "oriol@example.org"}.get(name, "")
    return live.visitor().sign_up(name, email=email)


def _finish_matches(live, people):
    def start(host, guest, **options):
        return Duel.seat(live, [people[host], people[guest]], **options).start()

    rated = start("Núria", "Àlex")
    _say(rated.wires[0], "Bona sort, Àlex!")
    rated.finish()
    for wire in rated.wires:
        wire.send("rematch")
    code = rated.wires[0].until(lambda state: state["rematch_url"])["rematch_url"].split("/")[-2]
    rematch = Duel(code, rated.players, [player.at_match(code) for player in rated.players])
    for wire in rematch.wires:
        wire.send("place", ships=SHIPS)
    for wire in rematch.wires:
        wire.until(status="playing")
    _leave(rated)
    codes = {
        "rated": rated.code,
        "rematch": _concede(rematch),
        "private": _concede(start("Jordi", "Laia", private="on", casual="on")),
        "with a deleted player": _concede(start("Laia", "Oriol")),
        "against the computer": _play_out_against_the_computer(people["Pau"]),
    }
    for number, loser in enumerate(["Jordi", "Jordi", "Laia", "Pau", "Àlex"], start=1):
        codes[f"refunded {number}"] = _concede(start("Tauró", loser))
    return codes


def _concede(duel):
    """The guest gives up after a shot each, which is enough to move points."""
    duel.fire()
    duel.fire()
    duel.wires[1].send("withdraw")
    duel.wires[0].until(status="over")
    _leave(duel)
    return duel.code


def _leave(duel):
    for wire in duel.wires:
        wire.close()


def _play_out_against_the_computer(player):
    code, wire = _face_the_computer(player)
    for cell in CELLS:
        if _fire_and_await_turn(wire, cell)["status"] == "over":
            break
    wire.close()
    return code


def _face_the_computer(player):
    code = player.follow("/matches/computer/", level="hard", mode="alternative")
    wire = player.at_match(code)
    wire.send("place", ships=SHIPS)
    wire.until(turn=0)
    return code, wire


def _fire_and_await_turn(wire, cell):
    wire.send("fire", cell=str(cell))
    wire.until(last_shot={"by": 0, "cell": str(cell)})
    return wire.until(lambda state: state["turn"] != 1)


def _talk_and_report(people):
    lines = [
        ("Núria", "Bon dia! Qui vol jugar? ⚓"),
        ("Oriol", "Sóc l'Oriol, i visc al carrer de l'Àncora"),
        ("Brètol", "Calleu tots, inútils"),
        ("Pau", "Oriolet, no li facis cas"),
    ]
    ids = {name: _say(people[name].socket("/ws/lobby/"), text) for name, text in lines}
    people["Núria"].follow("/report/", message=ids["Brètol"], reason="abuse", note="Ens insulta")
    people["Jordi"].follow("/report/", player="Tauró", reason="cheating", note="Ho encerta tot")
    people["Laia"].follow("/report/", message=ids["Oriol"], reason="other", note="Oriol diu on viu")
    people["Núria"].follow("/players/Brètol/block/")
    people["Jordi"].follow("/players/Tauró/block/")


def _say(wire, text):
    wire.send("chat", text=text)
    while (line := wire.next("chat"))["text"] != text:
        pass
    return line["id"]


def _moderate(people):
    moderator = people["Mercè"]

    def id_in(table, search):
        page = moderator.get(f"/admin/{table}/", params={"q": search}).text
        return re.search(r'href="/admin/[a-z/]+/(\d+)/', page.partition("result_list")[2])[1]

    def do(deed, name, **fields):
        moderator.follow(f"/admin/do/{deed}/{id_in('accounts/user', name)}/", **fields)

    do("refund-all", "Tauró", reason="Feia trampes")
    for _ in range(2):  # A double click.
        do("ban", "Brètol", reason="Insults al xat", hours=24 * 7)
    do("warning", "Oriol", reason="Oriol, no donis la teva adreça", hours=24 * 7)
    do("mute", "Tauró", reason="Publicitat", hours=0)
    do("mute", "Laia", reason="Per error", hours=24 * 30)
    for old, new in NEW_NAMES.items():
        user = id_in("accounts/user", old)
        moderator.follow(f"/admin/do/rename/{user}/", name=new, reason=f"{old} vol un altre nom")
        people[old].name = new
    moderator.follow(f"/admin/do/lift/{id_in('accounts/sanction', 'error')}/", reason="No era ella")
    moderator.follow(f"/admin/do/hide/{id_in('chat/message', 'Calleu')}/", reason="Un insult")
    report = id_in("moderation/report", "encerta")
    moderator.follow(f"/admin/reports/{report}/", verdict="close", hours=24, reason="Punts tornats")


def _play_puzzles(player):
    codes = {
        "won level": player.follow("/trencadis/levels/1/"),
        "daily": player.follow("/trencadis/daily/"),
    }
    for code in codes.values():
        wire = player.at_puzzle(code)
        for n, move in enumerate(solve(position_from(" ".join(wire.state["board"]))), start=1):
            wire.send("shift", move=move.name, n=n)
        wire.until(status="won")
    puzzles = {name: {"code": code} for name, code in codes.items()}
    for name, path in {"free": "/trencadis/free/", "level": "/trencadis/levels/3/"}.items():
        code = player.follow(path)
        wire = player.at_puzzle(code)
        wire.send("shift", move="R4+", n=1)
        puzzles[name] = {"code": code, "board": " ".join(wire.until(moves=1)["board"])}
    return puzzles


def _leave_matches_running(live, people):
    computer, wire = _face_the_computer(people["Xaval"])
    for cell in CELLS[:2]:
        _fire_and_await_turn(wire, cell)

    waiting = people["Pau"].create_match()

    placing = Duel.seat(live, [people["Jordi"], people["Laia"]])
    placing.wires[0].send("place", ships=SHIPS)
    placing.wires[0].until(lambda state: state["seats"][0]["placed"])

    playing = Duel.seat(live, [people["Núria"], people["Àlex"]]).start()
    for hit in (True, False, True, True, False):
        playing.fire(hit)
    _say(playing.wires[1], "Fins aviat 👋")
    live.visitor().at_match(playing.code)

    return {
        "computer": _as_last_seen(computer, wire),
        "waiting": _as_last_seen(waiting, people["Pau"].at_match(waiting)),
        "placing": _as_last_seen(placing.code, placing.wires[0]),
        "playing": _as_last_seen(playing.code, playing.wires[0]),
    }


def _as_last_seen(code, wire):
    return {"code": code, "seen": what_matters_in(wire.settle())}


def what_matters_in(state):
    """The part of a match's state that neither time nor a reconnection changes."""
    seats = [seat for seat in state["seats"] if seat]
    return {
        **{name: state[name] for name in ("status", "mode", "you", "turn", "last_shot")},
        "seas": [" ".join(seat["sea"]) for seat in seats],
        "ships": [" ".join(ship["at"] for ship in seat["ships"]) for seat in seats],
    }
