"""Reports, what a moderator does about them, and the operator's own words."""

import re

from tests.people import PASSWORD
from tests.upgrade.story.cast import say

NEW_NAMES = {"Xaval": "Grumet", "Oriol": "Oriolet"}


def talk_and_report(cast):
    lines = [
        ("Núria", "Bon dia! Qui vol jugar? ⚓"),
        ("Oriol", "Sóc l'Oriol, i visc al carrer de l'Àncora"),
        ("Brètol", "Calleu tots, inútils"),
        ("Pau", "Oriolet, no li facis cas"),
    ]
    ids = {name: say(cast[name].socket("/ws/lobby/"), text) for name, text in lines}
    cast["Núria"].follow("/report/", message=ids["Brètol"], reason="abuse", note="Ens insulta")
    cast["Jordi"].follow("/report/", player="Tauró", reason="cheating", note="Ho encerta tot")
    cast["Laia"].follow("/report/", message=ids["Oriol"], reason="other", note="Oriol diu on viu")
    cast["Núria"].follow("/players/Brètol/block/")
    cast["Jordi"].follow("/players/Tauró/block/")


def id_in(moderator, table, search):
    """Of the one row that the admin finds."""
    page = moderator.get(f"/admin/{table}/", params={"q": search}).text
    [found] = set(re.findall(r'<th[^>]*><a href="/admin/[a-z/]+/(\d+)/', page))
    return int(found)


def moderate(cast):
    moderator = cast["Mercè"]

    def do(deed, table, search, **fields):
        moderator.follow(f"/admin/do/{deed}/{id_in(moderator, table, search)}/", **fields)

    do("refund-all", "accounts/user", "Tauró", reason="Feia trampes")
    for _ in range(2):  # A double click.
        do("ban", "accounts/user", "Brètol", reason="Insults al xat", hours=24 * 7)
    do("warning", "accounts/user", "Oriol", reason="Oriol, no donis la teva adreça", hours=24 * 7)
    do("mute", "accounts/user", "Tauró", reason="Publicitat", hours=0)
    do("mute", "accounts/user", "Laia", reason="Per error", hours=24 * 30)
    for old, new in NEW_NAMES.items():
        do("rename", "accounts/user", old, name=new, reason=f"{old} vol un altre nom")
        cast[old].name = new
    do("lift", "accounts/sanction", "error", reason="No era ella")
    do("hide", "chat/message", "Calleu", reason="Un insult")
    report = id_in(moderator, "moderation/report", "encerta")
    moderator.follow(f"/admin/reports/{report}/", verdict="close", hours=24, reason="Punts tornats")


def write_pages_and_banner(cast):
    cast.server.env["DJANGO_SUPERUSER_PASSWORD"] = PASSWORD
    cast.server.run("createsuperuser", "--noinput", "--username=Arrel", "--email=arrel@example.org")
    root = cast.newcomer("Arrel")
    root.follow("/accounts/login/", login="Arrel", password=PASSWORD)
    pages = {"/terms/ca/": "## Normes\n\nJuga **net**.", "/contact/en/": "Ask at the library."}
    for url, content in pages.items():
        root.follow("/admin/flatpages/flatpage/add/", url=url, content=content)
    root.follow("/admin/accounts/banner/add/", text_ca="Divendres hi ha torneig", hours=24 * 7)
