"""From the link that a server prints to a friend's phone, a backup, and another machine."""

import os
import re
import subprocess

import httpx
import pytest
from playwright.sync_api import expect

from tests import blank
from tests.browser import flaws
from tests.live import Live
from tests.people import PASSWORD
from tools.stack import BIN, eventually

OTHER = "127.0.0.2"


def printed_link(server):
    return eventually(lambda: re.search(r"/setup/\?key=\w+", server.log))[0]


@pytest.fixture
def on_a_network(tmp_path):
    """Another address of the loopback stands in for this machine's on a network."""
    (tmp_path / "networked.py").write_text(
        "from portal.settings import *\n"
        "from hosting.serving import network\n"
        "from core import addresses\n"
        f"network.own_addresses = lambda: ['{OTHER}']\n"
        "own = addresses.is_this_machine\n"
        f"addresses.is_this_machine = lambda host: host != '{OTHER}' and own(host)\n"
    )
    paths = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    return {"DJANGO_SETTINGS_MODULE": "networked", "PYTHONPATH": paths}


def test_an_owner_sets_up_lets_others_in_and_moves_to_another_machine(
    windows, on_a_network, tmp_path
):
    with blank.portal(**on_a_network) as server, Live(server) as live:
        owner = windows.open(server.url, printed_link(server), timezone_id="Europe/Madrid")
        assert flaws.of_accessibility(owner) == []
        expect(owner.get_by_label("Time zone")).to_have_value("Europe/Madrid")
        owner.get_by_label("Your name").fill("Teresa")
        owner.get_by_label("Password", exact=True).fill(PASSWORD)
        owner.get_by_label("The same again").fill(PASSWORD)
        owner.get_by_label("The portal's name").fill("Escola del Mar")
        owner.get_by_role("radio", name="Friends").check()
        owner.get_by_label("Others on this network").uncheck()
        owner.get_by_role("button", name="Open the portal").click()
        expect(owner.get_by_text("Only this computer can open this address.")).to_be_visible()

        owner.goto("/events/new/")
        owner.get_by_role("button", name="Create event").click()
        outside = f"http://{OTHER}:{server.port}"
        with pytest.raises(httpx.ConnectError):
            live.visitor().get(outside)
        owner.get_by_role("button", name="Let others on this network in").click()
        expect(owner.locator("#event-link")).to_have_value(re.compile(f"^{outside}/events/"))
        expect(owner.locator(".only-here")).to_have_count(0)
        guest = Live.visitor(live.enter_context(Live(server, outside)))
        match = guest.follow("/matches/friend/", as_guest="on")
        wire = guest.at_match(match)

        owner.goto("/admin/settings/")
        expect(owner.locator(".qr")).to_be_visible()
        owner.get_by_label("Your password").fill(PASSWORD)
        with owner.expect_download() as download:
            owner.get_by_role("button", name="Download a backup").click()
        download.value.save_as(backup := tmp_path / "backup.sqlite3")
        owner.reload()
        owner.get_by_label("Others on this network").uncheck()
        owner.get_by_role("button", name="Save", exact=True).click()
        expect(owner.get_by_text("The settings are saved, and in force.")).to_be_visible()
        assert wire.next("error")["code"] == "try_again"
        with pytest.raises(httpx.ConnectError):
            live.visitor().get(outside)
        windows.close()

        second = subprocess.run(
            [BIN / "portal", "serve", "--port", "0"], env=server.env, capture_output=True, text=True
        )
        assert (second.returncode, "A server is running" in second.stderr) == (1, True)
        opener = {"BROWSER": f"sh -c 'echo %s > {tmp_path}/opened'"}
        subprocess.run([BIN / "portal", "serve", "--open"], env=server.env | opener, check=True)
        assert (tmp_path / "opened").read_text() == f"{server.url}/\n"

    with blank.portal() as new, Live(new) as live, windows:
        windows.expected_errors = ("status of 400",)
        owner = windows.open(new.url, printed_link(new))
        for file, words in (
            (__file__, "not a backup of a portal"),
            (backup, "The backup is in place"),
        ):
            owner.locator("details").evaluate("details => details.open = true")
            owner.get_by_label("The backup's file").set_input_files(file)
            owner.get_by_role("button", name="Restore it").click()
            expect(owner.get_by_text(words)).to_be_visible()
        expect(owner).to_have_title(re.compile("Escola del Mar"))
        returning = live.visitor()
        returning.http.cookies["sessionid"] = guest.http.cookies["sessionid"]
        assert returning.at_match(match).state["you"] == 0
        assert "Traceback" not in new.log


def test_a_page_whose_sockets_never_open_says_what_is_wrong(live, windows):
    player = live.player()
    windows.expected_errors = ("WebSocket",)
    page = windows.of(player, "/privacy/")
    # A handshake fails if the server takes none of the protocols that it names.
    page.add_init_script(
        "WebSocket = class extends WebSocket { constructor(to) { super(to, 'x') } }"
    )
    page.goto(f"/matches/{player.create_match()}/")
    expect(page.locator("#blocked")).to_be_visible()
    expect(page.locator("#reconnecting")).to_be_hidden()
