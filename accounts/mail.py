"""Sending a mail that a page is waiting for."""

import logging
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

from django.core.mail import EmailMessage
from django.db import connection

from accounts.refusals import MailNotSent, TooMuchMail
from core.limits import Quota

logger = logging.getLogger(__name__)

WAIT_SECONDS = 3
QUOTA = Quota("mail", limit=5, seconds=10 * 60, refusal=TooMuchMail)

_senders = ThreadPoolExecutor(32, thread_name_prefix="mail")


def send(message: EmailMessage) -> None:
    """Raises `MailNotSent` unless the mail server has taken it within the wait."""
    QUOTA.spend(sha256(message.to[0].lower().encode()).hexdigest())
    if not connection.in_atomic_block:
        connection.close()  # Other pages need it more than one that is only waiting.
    sending = _senders.submit(message.send)
    try:
        sending.result(WAIT_SECONDS)
    except Exception as error:
        sending.cancel()
        logger.warning("A mail could not be sent, and `portal check` can say more: %r", error)
        raise MailNotSent from None
