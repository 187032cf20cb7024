"""The part of the account page that is for a player's programs: tokens and bots."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from accounts import tokens
from accounts.access import player_of
from accounts.actions import programs
from accounts.models import User
from accounts.refusals import NoSuchPlayer
from accounts.return_to import post_only
from accounts.views import submit
from profiles.forms import BotForm, TokenForm

PAGE = "profiles/programs.html"


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    return render(request, PAGE, _context(player_of(request)))


@post_only
def make_token(request: HttpRequest) -> HttpResponse:
    player, form = player_of(request), TokenForm(request.POST)

    def make() -> HttpResponse:
        secret = programs.make_token(user=player, at=timezone.now(), **form.cleaned_data)
        return _shown_once(request, player, secret)

    return submit(request, form, make, PAGE, **_context(player) | {"token_form": form})


@post_only
def make_bot(request: HttpRequest) -> HttpResponse:
    player, form = player_of(request), BotForm(request.POST)

    def make() -> HttpResponse:
        name = form.cleaned_data["bot_name"]
        return _shown_once(request, *programs.make_bot(name=name, owner=player, at=timezone.now()))

    return submit(request, form, make, PAGE, **_context(player) | {"bot_form": form})


@post_only
def make_bots_token(request: HttpRequest, bot_id: int) -> HttpResponse:
    if (bot := player_of(request).bots.filter(pk=bot_id, is_active=True).first()) is None:
        raise NoSuchPlayer
    return _shown_once(request, bot, programs.make_token(user=bot, name="", at=timezone.now()))


@post_only
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    for token in tokens.kept_by(player_of(request)):
        if token.pk == token_id:
            programs.revoke(token=token)
            messages.success(request, gettext("The token is revoked."))
    return redirect("programs")


def _shown_once(request: HttpRequest, user: User, secret: str) -> HttpResponse:
    context = {"holder": user, "secret": secret, "has_others": user.tokens.count() > 1}
    return render(request, "profiles/new_token.html", context)


def _context(player: User) -> dict[str, object]:
    kept, bots = tokens.kept_by(player), player.bots.filter(is_active=True).order_by("pk")
    return {
        "tokens": [token for token in kept if token.user_id == player.pk],
        "bots": [(bot, [token for token in kept if token.user_id == bot.pk]) for bot in bots],
        "has_room": len(bots) < programs.MOST_BOTS,
        "token_form": TokenForm(),
        "bot_form": BotForm(),
    }
