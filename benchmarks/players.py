"""Signed-in players and started matches, made through the actions before anything is timed."""

from secrets import token_hex

from django.test import Client

from accounts.models import User
from battleship.actions import play, seats
from battleship.rules.options import Options
from benchmarks.contenders import FLEET, PortalPair
from sockets import clock


def signed_in(user: User | None = None) -> tuple[User, str]:
    """A player, new unless given, and their cookie."""
    user = user or User.objects.create_user(f"p{token_hex(6)}")
    client = Client()
    client.force_login(user)
    return user, f"sessionid={client.cookies['sessionid'].value}"


def started_match() -> tuple[str, list[str]]:
    (host, host_cookie), (guest, guest_cookie) = signed_in(), signed_in()
    now = clock.now()
    code = seats.create(user_id=host.pk, options=Options(turn_seconds=300), now=now)
    seats.join(code=code, user_id=guest.pk, now=now)
    for player in (host, guest):
        play.place(code=code, user_id=player.pk, ships=FLEET, now=now)
    play.start(code=code, user_id=host.pk, now=now)
    return code, [host_cookie, guest_cookie]


async def open_matches(url: str, count: int) -> list[PortalPair]:
    matches = [started_match() for _ in range(count)]
    return [await PortalPair.open(url, code, cookies) for code, cookies in matches]
