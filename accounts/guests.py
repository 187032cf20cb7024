"""Letting a visitor play with no account, and what a guest may not do with one."""

from collections.abc import Callable
from functools import wraps
from ipaddress import ip_network

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from accounts.access import visitor_or_player
from accounts.actions import guests
from accounts.models import User
from accounts.refusals import SignInFirst, TooManyGuests, TooManyGuestsToday
from sockets.limits import Quota

View = Callable[[HttpRequest], HttpResponse]

QUOTAS = (
    Quota("guests", limit=120, seconds=60, refusal=TooManyGuests),
    Quota("guests-a-day", limit=1000, seconds=24 * 60 * 60, refusal=TooManyGuestsToday),
)
NEED_AN_ACCOUNT = tuple(
    f"/accounts/{page}/"
    for page in ("password/set", "password/change", "email", "2fa", "reauthenticate", "programs")
)


def asks_to_be_one(request: HttpRequest) -> bool:
    return request.method == "POST" and request.POST.get("as_guest", "").strip().lower() == "on"


def may_enter(request: HttpRequest) -> bool:
    """The portal at large: a player, and where guests are on, one who is or asks to be a guest."""
    player = visitor_or_player(request)
    if player and not player.temporary:
        return True
    return settings.GUESTS == "on" and (player is not None or asks_to_be_one(request))


def admit_or_send_to_login(request: HttpRequest) -> None:
    """For a view to call before it reads its form. It makes no guest yet."""
    if not may_enter(request):
        raise SignInFirst


def player_or_new_guest(request: HttpRequest) -> User:
    admit_or_send_to_login(request)
    return visitor_or_player(request) or sign_in_new_guest(request)


def sign_in_new_guest(request: HttpRequest, name: str = "") -> User:
    for quota in QUOTAS:
        quota.spend(address_of(request))
    guest = guests.create(at=timezone.now(), name=name)
    login(request, guest)
    return guest


def address_of(request: HttpRequest) -> str:
    """One connection has a whole /64 of IPv6 addresses to choose from."""
    address: str = request.META.get("REMOTE_ADDR", "")
    is_ipv6 = ":" in address and "." not in address
    return str(ip_network(f"{address.partition('%')[0]}/64", strict=False)) if is_ipv6 else address


def guest_behind(request: HttpRequest | None) -> User | None:
    """On the pages that treat a guest as a visitor."""
    return getattr(request, "guest", None)


def as_a_visitor(view: View) -> View:
    """allauth keeps whoever is signed in from its sign-up and login pages."""

    @wraps(view)
    def serve(request: HttpRequest) -> HttpResponse:
        if (player := visitor_or_player(request)) and player.temporary:
            vars(request).update(guest=player, user=AnonymousUser())
        return view(request)

    return serve


def keep_track(get_response: View) -> View:
    """Middleware. A guest who comes back keeps their session, and is not erased."""

    def serve(request: HttpRequest) -> HttpResponse:
        is_for_accounts = request.path.startswith(NEED_AN_ACCOUNT)
        if is_for_accounts and getattr(request.user, "temporary", False):
            return redirect("account_signup")
        response = get_response(request)
        # Only where the page has asked who is there, so that it costs no query.
        player = (
            request.session.accessed and response.status_code < 500 and visitor_or_player(request)
        )
        if player and player.temporary and guests.note_seen(guest=player, at=timezone.now()):
            request.session.modified = True
        return response

    return serve
