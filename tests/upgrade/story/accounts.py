"""Guests, and two-step login."""

import re

from tests.accounts.authenticator import TURN_ON, code_for
from tests.people import PASSWORD
from tests.upgrade.games import Game
from tests.upgrade.story import matches, puzzles


def play_as_guests(cast):
    """Gavina stays a guest, and Dofí signs up."""
    stays, signs_up = cast.newcomer("Gavina"), cast.newcomer("Dofí")
    stays.follow("/accounts/guest/", name=stays.name)
    for guest in (stays, signs_up):
        puzzles.win_a_level_and_the_daily(guest)
    code = stays.follow("/matches/friend/", board="skirmish")
    signs_up.follow(f"/matches/{code}/join/")
    matches.concede(Game.at(code, stays, signs_up).place())
    signs_up.sign_up(signs_up.name, email="dofi@example.org")
    return {"match": code}


def turn_on_two_step(player, password=PASSWORD):
    """One recovery code is then spent, on another device."""
    player.follow("/accounts/reauthenticate/", password=password)
    secret = re.search(r"otpauth://totp/\S+secret=(\w+)", player.get(TURN_ON).text)[1]
    page = player.get(player.post(TURN_ON, code=code_for(secret)).headers["location"])
    spent, *unspent = re.findall(r"<li>(\d{8})</li>", page.text)
    device = player.live.visitor()
    device.follow("/accounts/login/", login=player.name, password=password)
    device.follow("/accounts/2fa/authenticate/", code=spent)
    return {"secret": secret, "spent": spent, "recovery_codes": unspent}
