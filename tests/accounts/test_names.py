"""Names that nobody may take: those of the portal and its staff, and those that were taken away."""

import pytest
from django.core.management import call_command
from django.test import Client

from accounts.models import User
from tests.accounts.test_signing_in import log_in, sign_up
from tests.moderation.desk import do, said, signed_in
from tests.people import PASSWORD, moderator, player, with_password

pytestmark = pytest.mark.django_db

OFFICIAL = """
    Computer Ordinador ORDENADOR Computer_hard El_Ordenador Ordinador2 C0mputer Ord1nador
    Deleted_player Jugador.eliminado jugador-eliminat Portal Portal_team Equipo.Portal
    Moderator moderadora Moderació M0derator Mоderator ModeradorPau
    Admin admin_pau PauAdmin Administradora Staff
"""
ORDINARY = "badminton Modesto computer_geek Portales Stafford Sistemas Elena Ordóñez"


@pytest.mark.parametrize("name", OFFICIAL.split())
def test_a_name_that_passes_for_the_portal_or_its_staff_is_refused(client, name):
    assert "could pass for the portal" in sign_up(client, name).text


@pytest.mark.parametrize("name", ORDINARY.split())
def test_a_name_that_only_resembles_one_is_free(client, name):
    assert sign_up(client, name).status_code == 302


def test_the_portals_own_name_is_reserved_whatever_it_is(client, settings):
    settings.PORTAL_NAME = "Club Nàutic"
    assert "could pass for the portal" in sign_up(client, "club_nautic").text


def test_existing_accounts_and_the_operator_keep_such_names(client):
    with_password(player("Computer"))
    assert log_in(client, "computer").status_code == 302
    call_command("createsuperuser", username="admin", email="a@example.org", interactive=False)
    assert User.objects.get(is_superuser=True).username == "admin"


@pytest.fixture
def renamed():
    rude = with_password(player("Rúde"))
    do(signed_in(moderator()), "rename", rude, name="Polite")
    return rude


def test_the_old_name_logs_a_renamed_player_in_once_to_read_the_notice(client, renamed):
    assert log_in(client, "rúde", "a wrong password").status_code == 200
    assert log_in(client, " RÚDE ").status_code == 302
    assert "changed your name to Polite" in client.get("/").text
    assert log_in(Client(), "Rúde").status_code == 200
    assert log_in(Client(), "Polite").status_code == 302


def test_the_old_name_is_retired_even_after_its_account_is_deleted(client, renamed):
    assert "has withdrawn that name" in sign_up(client, "RÚDE").text
    signed_in(renamed).post("/accounts/delete/", {"password": PASSWORD})
    assert User.objects.get(pk=renamed.pk).deleted_at
    assert "has withdrawn that name" in sign_up(client, "Rúde").text


def test_a_moderator_can_give_a_name_back_to_its_player_and_to_nobody_else(renamed):
    desk = signed_in(moderator("other"))
    assert do(desk, "rename", player("biel"), name="Rúde").status_code == 409
    assert do(desk, "rename", renamed, name="Moderator").status_code == 409
    assert do(desk, "rename", renamed, name="Rúde").status_code == 302
    assert [log_in(Client(), "Rúde").status_code for _ in range(2)] == [302, 302]


@pytest.mark.parametrize("typed", ["nuria", "NÚRIA", "nu\u0301r", " Nùria "])
def test_the_admins_search_ignores_accents_in_names_and_in_text(typed, now):
    desk = signed_in(moderator())
    player("Núria"), player("Nuria2"), player("Maria")
    said(player("biel"), "Hola, NÚRIA (a+b)", now)
    assert desk.get("/admin/accounts/user/", {"q": typed}).context["cl"].result_count == 2
    for term in (typed, "(a+b"):
        assert desk.get("/admin/chat/message/", {"q": term}).context["cl"].result_count == 1
