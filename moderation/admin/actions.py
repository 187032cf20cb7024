"""What a moderator can do from a page: each action is a form with a reason, and one action."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from allauth.mfa.utils import is_mfa_enabled
from django.db.models import Model
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.access import leaders_of
from accounts.models import Group, Sanction, User
from chat.models import Message
from core.clock import Moment
from events.models import Event
from matches.actions.refunds import refundable
from matches.models import Match
from moderation import forms
from moderation.actions import events, groups, matches, players


@dataclass(frozen=True)
class Action:
    name: str
    label: Any
    on: type[Model]
    act: Callable[..., object]
    """It takes the moderator, the row, the time, and the form's fields under their names."""
    form: type[forms.ReasonForm] = forms.ReasonForm
    offered: Callable[[User, Any], bool] = lambda moderator, row: True
    """Only whether its button is shown. The action decides whether it is allowed."""
    effect: Any = ""
    """Said above the form, where the label is not enough."""

    def url(self, row: Model) -> str:
        return reverse("admin:action", args=[self.name, row.pk])

    def do(self, moderator: User, row: Any, form: forms.ReasonForm, now: Moment) -> object:
        about = {"code": row.code} if self.on is Match else {_ROW_AS[self.on]: row}
        return self.act(moderator=moderator, now=now, **about, **form.cleaned_data)


_ROW_AS = {User: "player", Sanction: "imposed", Message: "message", Event: "event", Group: "group"}


def _sanction(kind: Sanction.Kind, label: Any) -> Action:
    return Action(kind.value, label, User, partial(players.sanction, kind=kind), forms.SanctionForm)


_ALL = (
    _sanction(Sanction.Kind.WARNING, _("Warn")),
    _sanction(Sanction.Kind.MUTE, _("Mute")),
    _sanction(Sanction.Kind.BAN, _("Ban")),
    Action("rename", _("Rename"), User, players.rename, forms.RenameForm),
    Action(
        "refund-all",
        _("Refund all points taken"),
        User,
        matches.refund_wins,
        effect=_(
            "This undoes every match that they won, rated or in an event, and voids their "
            "results in all events. Their defeats stand."
        ),
    ),
    Action(
        "refund-losses",
        _("Refund all points given"),
        User,
        matches.refund_losses,
        effect=_(
            "This undoes the rated matches that they lost after their first win. Whoever beat "
            "them gives back the points, which a false rating had inflated."
        ),
    ),
    Action(
        "password",
        _("Set a new password"),
        User,
        players.set_password,
        forms.PasswordForm,
        offered=lambda by, player: by.is_superuser,
    ),
    Action(
        "second-factor",
        _("Turn two-step login off"),
        User,
        players.remove_second_factor,
        offered=lambda by, player: by.is_superuser and is_mfa_enabled(player),
    ),
    Action(
        "lift",
        _("Lift"),
        Sanction,
        players.lift,
        offered=lambda by, sanction: (
            sanction.lifted_at is None and sanction.runs_at(timezone.now())
        ),
    ),
    Action(
        "hide",
        _("Hide"),
        Message,
        players.hide_message,
        offered=lambda by, message: not message.hidden,
    ),
    Action(
        "stop",
        _("Stop the match"),
        Match,
        matches.stop,
        offered=lambda by, match: match.status != "over",
    ),
    Action("rename-event", _("Rename"), Event, events.rename, forms.RetitleForm),
    Action(
        "stop-event",
        _("Stop the event"),
        Event,
        events.stop,
        offered=lambda by, event: event.status != "over",
    ),
    Action("rename-group", _("Rename"), Group, groups.rename, forms.RetitleForm),
    Action(
        "close-group",
        _("Close the group"),
        Group,
        groups.close,
        offered=lambda by, group: not group.closed_at,
        effect=_("Only its leaders will see it, and its pupils cannot log in. Nothing is deleted."),
    ),
    Action(
        "reopen-group",
        _("Open it again"),
        Group,
        partial(groups.close, is_closed=False),
        offered=lambda by, group: bool(group.closed_at),
    ),
    Action(
        "take-over",
        _("Take it over"),
        Group,
        groups.take_over,
        offered=lambda by, group: by.is_superuser and by.pk not in leaders_of(group.pk),
        effect=_("You become one of its leaders, and in a class see its pupils' real names."),
    ),
    Action(
        "refund",
        _("Refund the points"),
        Match,
        matches.refund,
        offered=lambda by, match: refundable().filter(pk=match.pk).exists(),
    ),
)

ACTIONS = {action.name: action for action in _ALL}


def buttons(moderator: User, row: Model) -> list[tuple[Any, str]]:
    if isinstance(row, User) and row.deleted_at:
        return [
            (action.label, action.url(row)) for action in _ALL if action.name.startswith("refund-")
        ]
    offered = (
        action for action in _ALL if isinstance(row, action.on) and action.offered(moderator, row)
    )
    return [(action.label, action.url(row)) for action in offered]
