"""Push and mail, each through a stand-in on loopback."""

import re
from contextlib import ExitStack

from tests.push.service import PushService
from tests.upgrade.story import friends
from tools.mail_server import MailServer
from tools.stack import eventually


class Post(ExitStack):
    """Starts the portal again, with a mail server and a push service."""

    def __init__(self, server):
        super().__init__()
        self.mail = self.enter_context(MailServer(server.folder, starttls=True))
        self.push = self.enter_context(PushService(server.folder))
        self.devices = {}
        server.stop()
        server.env |= {
            "EMAIL_URL": self.mail.url("smtp+tls"),
            "SSL_CERT_FILE": str(self.mail.authority),
            "PORTAL_PUSH_HOSTS": self.push.host,
            "REQUESTS_CA_BUNDLE": str(self.push.authority),
        }
        server.start()

    def mails_to(self, address):
        return [mail.get_content() for mail in self.mail.inbox if mail["To"] == address]

    def confirm(self, player, address):
        link = re.search(r"/accounts/confirm-email/\S+", self.mails_to(address)[-1])[0]
        player.follow(link)

    def ask_for_mail(self, player, address):
        self.confirm(player, address)
        player.follow("/accounts/calls/mail/")

    def subscribe(self, player):
        """Returns the key that the browser is given."""
        device = self.devices[player.name] = self.push.device()
        page = player.get("/accounts/calls/").text
        assert player.post("/accounts/calls/subscribe/", **device.fields).status_code == 200
        return re.search(r'"(B[\w-]{86})"', page)[1]

    def await_call(self, address):
        """A mailbox then rests for half an hour, so later calls stay pending."""
        before = len(self.mails_to(address))
        eventually(lambda: len(self.mails_to(address)) > before)


def leave_pending(cast, post):
    """A call waits five seconds for company, so the server must stop straight after this."""
    cast.sign_up("Ona", email="ona@example.org")
    post.ask_for_mail(cast["Ona"], "ona@example.org")
    public_key = post.subscribe(cast["Ona"])
    challenge = friends.challenge(cast["Dani"], "Ona")
    devices = {
        name: {**device.fields, "private_key": hex(device.key.private_numbers().private_value)}
        for name, device in post.devices.items()
    }
    return {
        "host": post.push.host,
        "public_key": public_key,
        "devices": devices,
        "challenge": challenge,
    }
