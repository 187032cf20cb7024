"""What a moderator can do from a page: each action is a form with a reason, and one action."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from allauth.mfa.utils import is_mfa_enabled
from django.db.models import Model
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.access import name_for
from accounts.models import Group, Sanction, User
from chat.models import Message
from core.clock import Moment
from events.models import Event
from matches.actions.refunds import refundable
from matches.models import Match
from moderation import access, forms
from moderation.actions import classes, events, matches, players


@dataclass(frozen=True)
class Action:
    name: str
    label: Any
    on: type[Model]
    form: type[forms.ReasonForm]
    do: Callable[[User, Any, Any, Moment], object]
    """Given the moderator, the row, the valid form and the time."""
    offered: Callable[[User, Any], bool] = lambda moderator, row: True
    """Only whether its button is shown. The action decides whether it is allowed."""
    effect: Any = ""
    """Said above the form, where the label is not enough."""

    def url(self, row: Model) -> str:
        return reverse("admin:action", args=[self.name, row.pk])


def _sanction(kind: Sanction.Kind, label: Any) -> Action:
    def do(moderator: User, player: User, form: forms.SanctionForm, now: Moment) -> None:
        reason = form.cleaned_data["reason"]
        players.sanction(
            moderator=moderator, player=player, kind=kind, lasts=form.lasts, reason=reason, now=now
        )

    return Action(kind.value, label, User, forms.SanctionForm, do)


def _letting_out(name: str, label: Any, effect: Any, *, is_let_out: bool) -> Action:
    def do(moderator: User, group: Group, form: forms.ReasonForm, now: Moment) -> None:
        classes.let_out(
            moderator=moderator, group=group, is_let_out=is_let_out, now=now, **form.cleaned_data
        )

    def offered(moderator: User, group: Group) -> bool:
        return group.is_let_out != is_let_out and access.keeps(moderator, group)

    return Action(name, label, Group, forms.ReasonForm, do, offered, effect)


def _calling(action: Callable[..., object], row_as: str) -> Callable[..., object]:
    """For an action that takes the row under that name, and the form's fields under theirs."""
    return lambda by, row, form, now: action(
        moderator=by, at=now.wall, **{row_as: row}, **form.cleaned_data
    )


_ALL = (
    _sanction(Sanction.Kind.WARNING, _("Warn")),
    _sanction(Sanction.Kind.MUTE, _("Mute")),
    _sanction(Sanction.Kind.BAN, _("Ban")),
    Action(
        "rename",
        _("Rename"),
        User,
        forms.RenameForm,
        lambda by, player, form, now: players.rename(
            moderator=by, player=player, now=now, **form.cleaned_data
        ),
    ),
    Action(
        "refund-all",
        _("Refund all points taken"),
        User,
        forms.ReasonForm,
        _calling(matches.refund_wins, "player"),
        effect=_(
            "This undoes every match that they won, rated or in an event, and voids their "
            "results in all events. Their defeats stand."
        ),
    ),
    Action(
        "refund-losses",
        _("Refund all points given"),
        User,
        forms.ReasonForm,
        _calling(matches.refund_losses, "player"),
        effect=_(
            "This undoes the rated matches that they lost after their first win. Whoever beat "
            "them gives back the points, which a false rating had inflated."
        ),
    ),
    Action(
        "password",
        _("Set a new password"),
        User,
        forms.PasswordForm,
        _calling(players.set_password, "player"),
        offered=lambda by, player: by.is_superuser,
    ),
    Action(
        "second-factor",
        _("Turn two-step login off"),
        User,
        forms.ReasonForm,
        _calling(players.remove_second_factor, "player"),
        offered=lambda by, player: by.is_superuser and is_mfa_enabled(player),
    ),
    Action(
        "lift",
        _("Lift"),
        Sanction,
        forms.ReasonForm,
        _calling(players.lift, "imposed"),
        offered=lambda by, sanction: (
            sanction.lifted_at is None and sanction.runs_at(timezone.now())
        ),
    ),
    Action(
        "hide",
        _("Hide"),
        Message,
        forms.ReasonForm,
        _calling(players.hide_message, "message"),
        offered=lambda by, message: not message.hidden,
    ),
    Action(
        "stop",
        _("Stop the match"),
        Match,
        forms.ReasonForm,
        lambda by, match, form, now: matches.stop(
            moderator=by, code=match.code, now=now, **form.cleaned_data
        ),
        offered=lambda by, match: match.status != "over",
    ),
    Action("rename-event", _("Rename"), Event, forms.RetitleForm, _calling(events.rename, "event")),
    Action(
        "stop-event",
        _("Stop the event"),
        Event,
        forms.ReasonForm,
        lambda by, event, form, now: events.stop(
            moderator=by, event=event, now=now, **form.cleaned_data
        ),
        offered=lambda by, event: event.status != "over",
    ),
    Action(
        "card",
        _("Replace the login card"),
        User,
        forms.ReasonForm,
        _calling(classes.new_card, "player"),
        offered=access.keeps_pupil,
        effect=_("The old card stops working, and the pupil is logged out everywhere."),
    ),
    Action(
        "delete-pupil",
        _("Delete the pupil"),
        User,
        forms.ReasonForm,
        lambda by, player, form, now: classes.delete_pupil(
            moderator=by, player=player, now=now, **form.cleaned_data
        ),
        offered=access.keeps_pupil,
        effect=_("Their account, name, points and progress go for good. This cannot be undone."),
    ),
    _letting_out(
        "let-out",
        _("Let the class out"),
        _(
            "Its pupils will be in the lobby, the search and the rankings, where anybody can "
            "watch, follow and challenge them. Outsiders see only their made-up names, and chat "
            "with them only by set phrases."
        ),
        is_let_out=True,
    ),
    _letting_out(
        "keep-in",
        _("Keep the class in"),
        _("Its pupils will meet only their class, and challenges with outsiders are cancelled."),
        is_let_out=False,
    ),
    Action(
        "refund",
        _("Refund the points"),
        Match,
        forms.ReasonForm,
        lambda by, match, form, now: matches.refund(
            moderator=by, code=match.code, at=now.wall, **form.cleaned_data
        ),
        offered=lambda by, match: refundable().filter(pk=match.pk).exists(),
    ),
)

ACTIONS = {action.name: action for action in _ALL}


def title_of(moderator: User, row: Model) -> str:
    """A teacher reads their own pupil's real name, beside the one that all others read."""
    is_known = isinstance(row, User) and (name := name_for(moderator.pk, row)) != str(row)
    return f"{name} ({row})" if is_known else str(row)


def buttons(moderator: User, row: Model) -> list[tuple[Any, str]]:
    if isinstance(row, User) and row.deleted_at:
        return [
            (action.label, action.url(row)) for action in _ALL if action.name.startswith("refund-")
        ]
    offered = (
        action for action in _ALL if isinstance(row, action.on) and action.offered(moderator, row)
    )
    return [(action.label, action.url(row)) for action in offered]
