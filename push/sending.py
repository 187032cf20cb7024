"""Handing one call to a push service or to the mail server."""

import json
import logging
from datetime import timedelta
from enum import Enum, auto
from urllib.parse import urlsplit

from django.core.mail import EmailMessage, get_connection
from py_vapid import Vapid
from pywebpush import WebPushException, webpush
from requests import RequestException, Session

from push import services
from push.models import Receiver

logger = logging.getLogger(__name__)

WAIT_SECONDS = 4


class Outcome(Enum):
    SENT = auto()
    NEEDLESS = auto()
    FAILED = auto()
    GONE = auto()


def by_push(receiver: Receiver, message: dict[str, str], lasts: timedelta, pem: str) -> Outcome:
    keys = {"p256dh": receiver.p256dh, "auth": receiver.auth}
    signer = Vapid.from_pem(pem.encode())
    signer.conf["no-strict"] = True  # Or py_vapid refuses a host with no dot, as a school may have.
    try:
        with Session() as session:
            session.max_redirects = 0  # One could lead to any host.
            webpush(
                {"endpoint": receiver.endpoint, "keys": keys},
                json.dumps(message),
                vapid_private_key=signer,
                vapid_claims={"sub": f"https://{urlsplit(receiver.site).hostname}"},
                ttl=int(lasts.total_seconds()),
                timeout=WAIT_SECONDS,
                requests_session=session,
            )
    except WebPushException as error:
        status = getattr(error.response, "status_code", None)
        if status in (404, 410):
            return Outcome.GONE
        logger.warning("%s answered a push with %s", services.host_of(receiver.endpoint), status)
    except RequestException as error:  # Its words would hold the address, which is a secret.
        logger.warning("%s: %s", services.host_of(receiver.endpoint), type(error).__name__)
    else:
        return Outcome.SENT
    return Outcome.FAILED


def by_mail(message: EmailMessage) -> Outcome:
    try:
        get_connection(timeout=WAIT_SECONDS).send_messages([message])
    except OSError as error:
        logger.warning("A call could not be mailed: %s", type(error).__name__)
        return Outcome.FAILED
    return Outcome.SENT
