"""A real SMTP server on loopback, with TLS and a login, that can be told to misbehave."""

import asyncio
import ssl
from email import message_from_bytes, policy
from email.message import Message
from pathlib import Path
from typing import Any, Self

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import SMTP, AuthResult, Envelope, LoginPassword

from tools.stack import free_port

CREDENTIALS = "portal%40example.org:p%2Bss%2Fword"
"""As they stand in an address."""


class MailServer:
    def __init__(self, folder: Path, *, starttls: bool) -> None:
        self.port = free_port()
        self.inbox: list[Message] = []
        self.fault = ""
        """`refuses` a mail once it has it all, `drops` the connection, or `hangs`."""
        self.authority = folder / "mail-authority.pem"
        authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.cert_pem.write_to_path(self.authority)
        authority.issue_cert("127.0.0.1").configure_cert(tls)
        how: dict[str, Any] = (
            {"tls_context": tls, "require_starttls": True}
            if starttls
            else {"ssl_context": tls, "auth_require_tls": False}
        )
        self._controller = Controller(self, "127.0.0.1", self.port, authenticator=_log_in, **how)

    def url(self, scheme: str) -> str:
        return f"{scheme}://{CREDENTIALS}@127.0.0.1:{self.port}"

    async def handle_MAIL(  # noqa: N802
        self, server: SMTP, session: Any, envelope: Envelope, address: str, options: list[str]
    ) -> str:
        if not session.authenticated:
            return "530 Log in first"
        if self.fault == "drops" and server.transport:
            server.transport.close()
        if self.fault == "hangs":
            while self.fault == "hangs":
                await asyncio.sleep(0.1)
            return "421 Too late"  # Or it would land among the mails of whoever comes next.
        envelope.mail_from = address
        return "250 OK"

    async def handle_DATA(self, server: SMTP, session: Any, envelope: Any) -> str:  # noqa: N802
        if self.fault == "refuses":
            return "554 Not today"
        self.inbox.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def __enter__(self) -> Self:
        self._controller.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.fault = ""
        self._controller.stop()


def _log_in(server: SMTP, session: Any, envelope: Envelope, way: str, given: Any) -> AuthResult:
    return AuthResult(
        success=given == LoginPassword(b"portal@example.org", b"p+ss/word"), handled=False
    )
