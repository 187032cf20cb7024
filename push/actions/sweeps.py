"""Sending the calls that are due. A sweep that dies leaves them for another, a minute later."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import Exists, OuterRef

from accounts.models import Sanction
from core.clock import Moment
from push import sending, services, words
from push.access import may_be_called
from push.actions.calls import SETTLING
from push.actions.receivers import private_pem
from push.addresses import confirmed_address_of
from push.models import Call, Receiver
from push.sending import Outcome
from sockets import presence

logger = logging.getLogger(__name__)

AT_ONCE = 20
GOES_ON_SECONDS = 0.8
"""Then no more are begun, so that a sweep ends before the next even if a service hangs."""

FIRST_RETRY, LATEST_RETRY = timedelta(minutes=1), timedelta(hours=1)
REST_OF_A_DEVICE, REST_OF_A_MAILBOX = timedelta(minutes=2), timedelta(minutes=30)


def send_due(*, now: Moment) -> None:
    Call.objects.filter(due_at__lte=now.wall, expires_at__lte=now.wall).delete()
    began = time.monotonic()
    while receivers := _claim(now.wall):
        _call_all(receivers, now)
        if time.monotonic() - began > GOES_ON_SECONDS:
            return


@transaction.atomic
def _claim(at: datetime) -> list[Receiver]:
    """Each is marked as having failed, until it is known that it has not."""
    has_calls = Exists(Call.objects.filter(receiver=OuterRef("pk"), due_at__lte=at))
    due = Receiver.objects.filter(has_calls, quiet_until__lte=at).order_by(
        "failures", "quiet_until"
    )
    receivers = list(due.select_for_update(no_key=True, skip_locked=True)[:AT_ONCE])
    for receiver in receivers:
        receiver.quiet_until = at + min(FIRST_RETRY * 2 ** min(receiver.failures, 9), LATEST_RETRY)
        receiver.failures = min(receiver.failures + 1, 999)
    Receiver.objects.bulk_update(receivers, ["quiet_until", "failures"])
    return receivers


def _call_all(receivers: list[Receiver], now: Moment) -> None:
    """Only the sending is done on other threads, and it touches no database."""
    ids = [receiver.user_id for receiver in receivers]
    banned = Sanction.objects.bans(now.wall).filter(user__in=ids).values_list("user", flat=True)
    left_alone = {*presence.looking(ids, now), *banned}
    burst = Call.objects.filter(due_at__lte=now.wall + SETTLING).select_related("other")
    calls = {each: list(burst.filter(receiver=each).order_by("pk")) for each in receivers}
    with ThreadPoolExecutor(AT_ONCE, thread_name_prefix="calls") as threads:
        outcomes = {
            receiver: threads.submit(_sending(receiver, own, receiver.user_id in left_alone))
            for receiver, own in calls.items()
        }
    for receiver, outcome in outcomes.items():
        if error := outcome.exception():
            logger.error("A call could not be made", exc_info=error)
        else:
            _settle(receiver, calls[receiver], outcome.result(), now.wall)


def _sending(receiver: Receiver, calls: list[Call], is_left_alone: bool) -> Callable[[], Outcome]:
    if is_left_alone or not calls or not may_be_called(receiver.user):
        return lambda: Outcome.NEEDLESS
    if receiver.is_mail:
        if address := confirmed_address_of(receiver.user_id):
            return partial(sending.by_mail, words.mail_of(receiver, calls, address))
        return lambda: Outcome.NEEDLESS
    is_logged_in = receiver.login_hash == receiver.user.get_session_auth_hash()
    if not is_logged_in or not services.is_known(receiver.endpoint):
        return lambda: Outcome.GONE
    lasts = max(call.expires_at for call in calls) - min(call.due_at for call in calls)
    return partial(sending.by_push, receiver, words.push_of(receiver, calls), lasts, private_pem())


@transaction.atomic
def _settle(receiver: Receiver, calls: list[Call], outcome: Outcome, at: datetime) -> None:
    row = Receiver.objects.filter(pk=receiver.pk)
    if outcome is Outcome.GONE:
        row.delete()
    elif outcome is not Outcome.FAILED:
        rest = REST_OF_A_MAILBOX if receiver.is_mail else REST_OF_A_DEVICE
        row.update(failures=0, quiet_until=at + rest if outcome is Outcome.SENT else at)
        Call.objects.filter(pk__in=[call.pk for call in calls]).delete()
