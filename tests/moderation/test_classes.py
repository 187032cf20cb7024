"""Class lists as teachers paste them, and the accounts that they give."""

import html
import re
import unicodedata

import pytest
from django.test import Client

from accounts.models import User
from moderation import class_lists
from tests.battleship.matches import conceded
from tests.moderation.desk import do, signed_in
from tests.pages import words_of
from tests.people import player

PUPILS = [("Àlex", "Roca Mas"), ("Begoña", "D'Souza"), ("Pau", "Solé"), ("Pau", "Solà i Grau")]
ACCOUNTS = ["Àlex.R", "Begoña.D", "Pau.Solé", "Pau.Solà"]
SHAPES = {
    "plain": ("", "{first} {last}"),
    "numbered": ("", " {n}) {first}  {last} \n"),
    "bullets": ("Class 5A\n", "• {first} {last}"),
    "capitals": ("", "{LAST}, {first}"),
    "surname and comma": ("", "{last}, {first}"),
    "any title": ("Autumn term\n", "{LAST}, {first}"),
    "a remark": ("", "{last}, {first}, present"),
    "a remark alone": ("Name;Surname;Seen\n;;yes\n", "{first};{last};yes"),
    "semicolons": ("Cognoms;Nom\n", "{last};{first}"),
    "quoted": ('"First name","Last name"\n', '"{first}","{last}"'),
    "bars": ("Nombre | Apellidos\n", "{first} | {last}"),
    "spreadsheet": (
        "5A\t\t\n\t\t\n#\tSurname\tName\tMail\n",
        "{n}\t{last}\t{first}\tp@example.org",
    ),
}
HABITS = {
    "as it is": str,
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "old mac": lambda text: unicodedata.normalize("NFD", text.replace("\n", "\r")),
    "lower case": str.lower,
    "upper case": str.upper,
    "from the web": lambda text: text.replace(" ", "\xa0").replace("'", "’"),
}


def accounts_in(text, taken=(), **options):
    lines = class_lists.read(text, **options).lines
    named = class_lists.with_accounts(lines, lambda name: name not in taken)
    return [line.account for line in named if line.account]


def make(desk, names):
    fields = {"school_class": "6B", "names": names}
    preview = desk.post("/admin/classes/", fields)
    confirmed = html.unescape(re.search(r'name="confirmed" value="(.*?)"', preview.text)[1])
    return fields | {"confirmed": confirmed}


def cards_on(page):
    return re.findall(r"Name (\S+) Password (\S+)", words_of(page))


def logs_in(name, password):
    response = Client().post("/accounts/login/", {"login": name, "password": password})
    return response.status_code == 302


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("shape", SHAPES)
def test_every_way_of_writing_a_list_gives_the_same_accounts(shape, habit):
    heading, row = SHAPES[shape]
    rows = (
        row.format(n=n, first=first, last=last, LAST=last.upper())
        for n, (first, last) in enumerate(PUPILS, start=1)
    )
    assert accounts_in(HABITS[habit](heading + "\n".join(rows))) == ACCOUNTS


def test_a_surname_grows_past_existing_players_and_namesakes_are_numbered():
    assert accounts_in("Pau Roca", taken={"Pau.R"}) == ["Pau.Ro"]
    assert len(set(accounts_in("Pau Roca\nPau Roca"))) == 2
    assert accounts_in("Roca Pau", swapped=True) == ["Pau.R"]


def test_the_preview_says_how_it_read_and_shows_each_line_it_cannot_use(desk):
    names = "Class 6B\nROCA, Pau\n12/09/2014\nMAS, Aina"
    preview = words_of(desk.post("/admin/classes/", {"school_class": "6B", "names": names}))
    assert "Read with the surname first." in preview
    assert "Class 6B ” It looks like a title" in preview
    assert "12/09/2014 ” It does not look like a name." in preview
    assert not User.objects.exclude(school_class="").exists()


def test_each_card_logs_in_and_a_second_press_makes_nobody_twice(desk):
    fields = make(desk, "Pau Roca\nAina Mas")
    cards = cards_on(desk.post("/admin/classes/", fields))
    assert [name for name, password in cards if logs_in(name, password)] == ["Pau.R", "Aina.M"]
    assert "Nothing was made" in words_of(desk.post("/admin/classes/", fields))
    assert User.objects.filter(school_class="6B").count() == 2
    assert User.objects.get(username="Pau.R").chat_limit == "phrases"


def test_a_class_that_is_pasted_again_is_offered_new_cards_for_those_never_used(desk):
    fields = make(desk, "Pau Roca\nAina Mas")
    used, lost = cards_on(desk.post("/admin/classes/", fields))
    assert logs_in(*used)
    assert "already has 2 accounts" in words_of(desk.post("/admin/classes/", fields))
    [new] = cards_on(desk.post("/admin/classes/", fields | {"reprint": ""}))
    assert [logs_in(*card) for card in (used, lost, new)] == [True, False, True]
    assert "Aina.M" in desk.get("/admin/accounts/user/", {"school_class": "6B"}).text


def test_a_pupil_logs_in_without_the_accents_unless_that_names_two(desk):
    [(_, password)] = cards_on(desk.post("/admin/classes/", make(desk, "Núria Puig")))
    assert logs_in(" nuria.p", password)
    User.objects.create(username="Nùria.P", school_class="5A")
    assert (logs_in("nuria.p", password), logs_in("núria.p", password)) == (False, True)


def test_more_than_500_are_refused_with_the_list_kept(desk, ana):
    fields = {"school_class": "6B", "names": "Pau Roca\n" * 501}
    refused = desk.post("/admin/classes/", fields)
    assert "500" in re.search(r"errorlist.*?</ul>", refused.text, re.S)[0]
    assert refused.text.count("Pau Roca") == 501
    assert signed_in(ana).post("/admin/classes/", fields).url.startswith("/admin/login/")


def test_a_new_card_is_for_class_accounts_and_no_others(desk, ana):
    [(name, lost)] = cards_on(desk.post("/admin/classes/", make(desk, "Pau Roca")))
    [(_, new)] = cards_on(do(desk, "card", User.objects.get(username=name)))
    assert (logs_in(name, lost), logs_in(name, new)) == (False, True)
    assert not cards_on(do(desk, "card", ana))
    assert User.objects.get(pk=ana.pk).password == ana.password


@pytest.mark.parametrize("code", ["", "secret"])
def test_class_accounts_are_listed_only_on_a_closed_portal(now, ana, settings, code):
    settings.SIGNUP_CODE = code
    pupil = player("Pau.R", school_class="6B")
    for day in range(10):
        conceded(pupil, ana, now.after(day * 86_400))
    assert ("Pau.R" in signed_in(ana).get("/leaderboard/").text) is bool(code)


def test_the_preview_points_out_a_pupil_who_is_listed_twice(desk):
    names = "Vidal, Joan\nRoca, Aina\nVIDAL, JOAN"
    preview = desk.post("/admin/classes/", {"school_class": "6B", "names": names})
    assert "given an account each time: Joan Vidal." in preview.text
