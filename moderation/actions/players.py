"""What a moderator does to a player."""

from contextlib import ExitStack
from datetime import datetime, timedelta

from django.db import transaction

from accounts import notices
from accounts.actions import account, standing
from accounts.models import Sanction, User
from accounts.refusals import NeedsAnAccount
from battleship.actions.sitting import holding, unseated
from battleship.rules.battle import Cause
from challenges import actions as challenges
from chat import actions as chat
from chat.models import Message
from events.actions import corrections, organising
from moderation import access
from moderation.actions.audit import RENAMED_TO, Act, record
from moderation.refusals import AccountGone, AlreadyHandled, SampleAccount, SuperusersOnly
from sockets.clock import Moment


@transaction.atomic
def sanction(
    *,
    moderator: User,
    player: User,
    kind: Sanction.Kind,
    lasts: timedelta | None,
    reason: str,
    now: Moment,
) -> Sanction:
    access.check_may_sanction(moderator, player)
    ends_at = None if lasts is None else now.wall + lasts
    is_ban = kind == Sanction.Kind.BAN
    banned = [player, *player.bots.filter(is_active=True)] if is_ban else []
    orphans = corrections.lock_orphans(organisers=banned, back_at=ends_at)
    with holding(*(each.pk for each in banned)), ExitStack() as out_of_play:
        for each in banned:
            access.check_not_playing(moderator, each)
        for code in orphans:
            organising.end(code=code, by=None, now=now)
        for each in banned:
            out_of_play.enter_context(unseated(user_id=each.pk, cause=Cause.BANNED, now=now))
        if twin := standing.just_imposed(
            user=player, kind=kind, reason=reason, lasts=lasts, at=now.wall
        ):
            return twin
        imposed = standing.impose(
            user=player, kind=kind, reason=reason, ends_at=ends_at, at=now.wall
        )
        for each in banned:
            challenges.cancel_all_of(user_id=each.pk, now=now)
    detail = notices.until(ends_at) if ends_at else ""
    record(moderator, Act(kind.value), player.pk, at=now.wall, reason=reason, detail=detail)
    return imposed


@transaction.atomic
def lift(*, moderator: User, imposed: Sanction, reason: str, at: datetime) -> None:
    access.check_impartial(moderator, imposed.user)
    if not standing.lift(sanction=imposed, at=at):
        raise AlreadyHandled
    record(moderator, Act.LIFT, imposed.user_id, at=at, reason=reason, detail=imposed.kind)


@transaction.atomic
def hide_message(*, moderator: User, message: Message, reason: str, at: datetime) -> None:
    access.check_impartial(moderator, message.author)
    if not chat.hide(message=message):
        raise AlreadyHandled
    record(moderator, Act.HIDE, message.author_id, at=at, reason=reason, detail=f"#{message.pk}")


@transaction.atomic
def rename(*, moderator: User, player: User, name: str, reason: str, at: datetime) -> None:
    access.check_may_sanction(moderator, player)
    if name != player.username:
        corrections.rename(user=player, name=name)
    if former := account.rename(user=player, name=name, reason=reason):
        detail = f"{former}{RENAMED_TO}{name}"
        record(moderator, Act.RENAME, player.pk, at=at, reason=reason, detail=detail)


@transaction.atomic
def set_password(
    *, moderator: User, player: User, password: str, reason: str, at: datetime
) -> None:
    if not moderator.is_superuser:
        raise SuperusersOnly
    if player.deleted_at:
        raise AccountGone
    if player.is_sample:
        raise SampleAccount
    if player.is_bot:
        raise NeedsAnAccount
    account.set_password(user=player, password=password)
    record(moderator, Act.PASSWORD, player.pk, at=at, reason=reason)


@transaction.atomic
def remove_second_factor(
    *, moderator: User | None, player: User, reason: str, at: datetime
) -> None:
    """For a player who has lost their phone and their codes. No moderator is the operator."""
    if moderator and not moderator.is_superuser:
        raise SuperusersOnly
    if not account.remove_second_factor(user=player):
        raise AlreadyHandled
    record(moderator, Act.SECOND_FACTOR, player.pk, at=at, reason=reason)
