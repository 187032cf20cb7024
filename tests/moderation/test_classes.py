"""Class lists as teachers paste them, and the accounts that they give."""

import html
import re
import unicodedata

import pytest
from django.test import Client

from accounts.access import chat_limit_of
from accounts.models import Group, Membership, User
from moderation import class_lists
from moderation.actions import departure
from tests.battleship.matches import conceded
from tests.moderation.desk import do, fresh, signed_in
from tests.pages import words_of
from tests.people import PASSWORD, class_of, moderator, player, pupil, with_password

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


def account_of(name):
    return Membership.objects.get(name=name).user


def make(desk, names, school_class="6B"):
    fields = {"school_class": school_class, "names": names}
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
    assert not Group.objects.exists()


def test_each_card_logs_in_and_a_second_press_makes_nobody_twice(desk):
    fields = make(desk, "Pau Roca\nAina Mas")
    cards = cards_on(desk.post("/admin/classes/", fields))
    assert [name for name, password in cards if logs_in(name, password)] == ["Pau.R", "Aina.M"]
    assert "Nothing was made" in words_of(desk.post("/admin/classes/", fields))
    assert Group.objects.get().memberships.pupils().count() == 2
    assert chat_limit_of(account_of("Pau.R")) == "phrases"


def test_a_class_that_is_pasted_again_is_offered_new_cards_for_those_never_used(desk):
    fields = make(desk, "Pau Roca\nAina Mas")
    used, lost = cards_on(desk.post("/admin/classes/", fields))
    assert logs_in(*used)
    assert "already has 2 accounts" in words_of(desk.post("/admin/classes/", fields))
    [new] = cards_on(desk.post("/admin/classes/", fields | {"reprint": ""}))
    assert [logs_in(*card) for card in (used, lost, new)] == [True, False, True]
    assert "Aina.M" in desk.get(f"/admin/accounts/group/{Group.objects.get().pk}/change/").text


def test_a_card_logs_its_own_pupil_in_from_any_keyboard_whoever_else_has_that_name(desk):
    cards = cards_on(desk.post("/admin/classes/", make(desk, "Núria Puig\nŁukasz Kowal")))
    namesakes = {
        PASSWORD: with_password(player("Núria.P")),
        "another card": pupil("Núria.P", class_of(player("other")), "another card"),
        cards[0][1]: Membership.objects.filter(name="Núria.P").earliest("pk").user,
    }
    for password, user in namesakes.items():
        (client := Client()).post("/accounts/login/", {"login": " Núria.P", "password": password})
        assert client.get("/accounts/data/").wsgi_request.user == user
    assert logs_in("nuria p", cards[0][1])
    assert logs_in("lukasz.k", cards[1][1])
    assert not logs_in("lukasz.k", cards[0][1])


def test_another_spelling_is_the_same_class_but_only_for_its_own_teacher(desk):
    other = signed_in(moderator("other"))
    for teacher, spelling, name in (
        (desk, "6B", "Pau Roca"),
        (desk, "6º b", "Aina Mas"),
        (other, "6B", "Mei Li"),
    ):
        teacher.post("/admin/classes/", make(teacher, name, spelling))
    classes = Group.objects.order_by("pk")
    assert [each.memberships.pupils().count() for each in classes] == [2, 1]


def test_only_their_teacher_replaces_a_card_deletes_a_pupil_or_lets_the_class_out(desk, mod):
    pau, other = pupil("Pau", group := class_of(mod)), signed_in(moderator("other"))
    deeds = (("card", pau), ("let-out", group), ("delete-pupil", pau))
    assert [do(other, *deed).status_code for deed in deeds] == [403, 403, 403]
    assert "Pau" not in words_of(other.get(f"/admin/accounts/group/{group.pk}/change/"))
    assert [do(desk, *deed).status_code for deed in deeds] == [200, 302, 302]
    assert (Group.objects.get().is_let_out, Membership.objects.pupils().count()) == (True, 0)
    assert fresh(pau).deleted_at


def test_a_class_whose_last_teacher_leaves_passes_to_the_superusers(mod, now):
    root, group = User.objects.create_superuser("root"), class_of(mod)
    departure.delete_account(player=mod, now=now)
    assert group.memberships.leaders().get().user == root


def test_more_than_500_are_refused_with_the_list_kept(desk, ana):
    fields = {"school_class": "6B", "names": "Pau Roca\n" * 501}
    refused = desk.post("/admin/classes/", fields)
    assert "500" in re.search(r"errorlist.*?</ul>", refused.text, re.S)[0]
    assert refused.text.count("Pau Roca") == 501
    assert signed_in(ana).post("/admin/classes/", fields).status_code == 403


def test_a_new_card_is_for_class_accounts_and_no_others(desk, ana):
    [(name, lost)] = cards_on(desk.post("/admin/classes/", make(desk, "Pau Roca")))
    [(_, new)] = cards_on(do(desk, "card", account_of(name)))
    assert (logs_in(name, lost), logs_in(name, new)) == (False, True)
    assert not cards_on(do(desk, "card", ana))
    assert User.objects.get(pk=ana.pk).password == ana.password


@pytest.mark.parametrize("code", ["", "secret"])
def test_pupils_are_ranked_only_once_let_out_and_then_by_a_made_up_name(
    desk, mod, now, ana, settings, code
):
    settings.SIGNUP_CODE = code
    pau = pupil("Pau.R", group := class_of(mod))
    conceded(pau, pupil("Aina.M", group), now)
    assert pau.username not in signed_in(ana).get("/leaderboard/").text
    do(desk, "let-out", group)
    board = signed_in(ana).get("/leaderboard/").text
    assert (pau.username in board, "Pau.R" in board) == (True, False)
    do(desk, "keep-in", group)
    assert pau.username not in signed_in(ana).get("/leaderboard/").text


def test_the_preview_points_out_a_pupil_who_is_listed_twice(desk):
    names = "Vidal, Joan\nRoca, Aina\nVIDAL, JOAN"
    preview = desk.post("/admin/classes/", {"school_class": "6B", "names": names})
    assert "given an account each time: Joan Vidal." in preview.text


@pytest.mark.parametrize("odd_one", ["Pérez Ruiz, Íñigo", "Pérez, Íñigo"])
def test_one_line_with_the_surname_first_does_not_turn_the_others_round(odd_one):
    pasted = f"Lucía Fernández Gómez\n{odd_one}\nMarta Olmedo Sanz"
    assert accounts_in(pasted) == ["Lucía.F", "Íñigo.P", "Marta.O"]


@pytest.mark.parametrize("page", ["accounts/user/{}/change", "do/card/{}", "do/delete-pupil/{}"])
def test_only_their_teacher_reads_which_child_a_page_is_about(db, page):
    teacher, colleague = moderator("Teresa"), moderator("Ramon")
    child = pupil("Núria.P", class_of(teacher))
    address = f"/admin/{page.format(child.pk)}/"
    assert f"Núria.P ({child.username})" in words_of(signed_in(teacher).get(address))
    assert "Núria" not in words_of(signed_in(colleague).get(address))
