"""An authenticator app, for tests."""

import re
import time
from base64 import b32decode

from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP

from tests.people import PASSWORD

TURN_ON = "/accounts/2fa/totp/activate/"


def code_for(secret):
    return TOTP(b32decode(secret), 6, SHA1(), 30).generate(time.time()).decode()


def turn_on(client):
    """Returns the secret and the recovery codes."""
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    secret = re.search(r"otpauth://totp/\S+secret=(\w+)", client.get(TURN_ON).text)[1]
    page = client.post(TURN_ON, {"code": code_for(secret)}, follow=True)
    return secret, re.findall(r"<li>(\d{8})</li>", page.text)
