"""A system check that really tries what the portal depends on, and has one line for each."""

import secrets
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing
from email.utils import parseaddr
from http.client import HTTPConnection, HTTPResponse, HTTPSConnection
from threading import Thread
from time import monotonic
from typing import Any
from urllib.parse import urlsplit

import psycopg
import redis
from django.conf import settings
from django.core import checks, mail
from django.core.mail.backends.smtp import EmailBackend
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import F

from core import logs
from core.models import Uptime
from core.statements import is_behind_pooler
from hosting import health

WAIT_SECONDS = 8

_UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "A" * 22 + "==",
}


class Broken(Exception):
    """Something that answers, but wrongly."""


def check_all(**options: Any) -> list[checks.CheckMessage]:
    trials = {"Database": _database, "Redis": _redis, "Mail": _mail, "PORTAL_URL": _address}
    begun, deadline = (
        {name: _begin(trial) for name, trial in trials.items()},
        monotonic() + WAIT_SECONDS,
    )
    findings: list[checks.CheckMessage] = []
    for name, outcome in begun.items():
        try:
            findings.append(checks.Info(outcome.result(deadline - monotonic()), obj=name))
        except TimeoutError:
            findings.append(checks.Error("it does not answer.", obj=name))
        except Exception as error:
            cause = logs.without_secrets(" ".join(str(error).split()))
            findings.append(checks.Error(cause or repr(error), obj=name))
    return findings


def _begin(trial: Callable[[], str]) -> Future[str]:
    """On a thread that does not keep the command from ending if it hangs."""
    outcome: Future[str] = Future()

    def run() -> None:
        try:
            outcome.set_result(trial())
        except Exception as error:
            outcome.set_exception(error)

    Thread(target=run, daemon=True).start()
    return outcome


def reach_database() -> None:
    if connection.vendor == "postgresql":
        # Asked directly, because the pool would retry, and then hide the cause.
        psycopg.connect(**connection.get_connection_params()).close()


def try_writing() -> None:
    with transaction.atomic():
        Uptime.objects.filter(pk=0).update(downtime=F("downtime"))


def _database() -> str:
    reach_database()
    with closing(connection):
        kind = connection.display_name
        if connection.vendor == "postgresql" and is_behind_pooler():
            kind += ", behind a pooler,"
        executor = MigrationExecutor(connection)
        if plan := executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return f"{kind} answers. The next start will apply {len(plan)} migrations."
        try_writing()
        return f"{kind} reads and writes, and is up to date."


def _redis() -> str:
    if not settings.REDIS_URL:
        return "not used, so run one server only."
    name = f"check:{secrets.token_hex(8)}"
    with redis.Redis.from_url(settings.REDIS_URL) as client:
        client.eval("return redis.call('SET', KEYS[1], 1, 'EX', 1)", 1, name)
        client.publish(name, "")
    return "it stores and publishes."


def _mail() -> str:
    if not settings.HAS_MAIL:
        return "not used, so nobody can reset their own password."
    sender = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    with mail.get_connection() as backend:
        if not isinstance(backend, EmailBackend) or backend.connection is None:
            return "EMAIL_URL names no mail server, so nothing leaves this machine."
        backend.connection.ehlo_or_helo_if_needed()
        code, answer = backend.connection.mail(sender)
        if code != 250:
            raise Broken(
                f"the server refuses mail from {sender}: {code} {answer.decode(errors='replace')}"
            )
    return f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT or 25} takes mail from {sender}."


def _address() -> str:
    if not settings.PORTAL_URL:
        return "not set, so links use the address that each visitor typed."
    if _get("/healthz").getheader("Portal-Fingerprint") != health.fingerprint():
        raise Broken("it answers, but not as this portal, or not with this secret key.")
    if (status := _get("/accounts/login/").status) != 200:
        raise Broken(
            f"its login page answers {status}. The proxy must pass Host and X-Forwarded-Proto."
        )
    if _get("/ws/healthz/", Origin=settings.PORTAL_URL, **_UPGRADE).status != 101:
        raise Broken("pages load, but sockets do not. The proxy must pass WebSockets.")
    return f"{settings.PORTAL_URL} serves this portal's pages and sockets."


def _get(path: str, **headers: str) -> HTTPResponse:
    link = HTTPSConnection if settings.IS_HTTPS else HTTPConnection
    with closing(link(urlsplit(settings.PORTAL_URL).netloc)) as line:
        try:
            line.request("GET", path, headers=headers)
            return line.getresponse()
        except OSError as error:
            raise Broken(f"{settings.PORTAL_URL} cannot be reached from here: {error}") from None
