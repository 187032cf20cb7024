import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone
from websockets.exceptions import ConnectionClosed

from accounts import sessions
from accounts.models import User
from tests.people import PASSWORD


def assert_closed_for(wire, code):
    assert wire.next("error", seconds=10)["code"] == code
    with pytest.raises(ConnectionClosed):
        wire.receive()


def test_a_logout_closes_that_sessions_sockets_and_no_other(live):
    laptop, phone = live.player(), live.visitor()
    phone.follow("/accounts/login/", login=laptop.name, password=PASSWORD)
    code = laptop.create_match()
    closing, staying = laptop.at_match(code), phone.at_match(code)
    laptop.follow("/accounts/logout/")
    assert_closed_for(closing, "signed_out")
    assert staying.settle()["you"] == 0


def test_a_password_change_closes_the_sockets_of_other_devices(live):
    laptop, phone = live.player(), live.visitor()
    phone.follow("/accounts/login/", login=laptop.name, password=PASSWORD)
    wire = phone.at_puzzle(phone.follow("/trencadis/free/"))
    laptop.follow(
        "/accounts/password/change/",
        oldpassword=PASSWORD,
        password1="other words",
        password2="other words",
    )
    assert_closed_for(wire, "signed_out")


def test_the_heartbeat_closes_a_socket_whose_session_ended_unannounced(live):
    player = live.player()
    wire = player.at_match(player.create_match())
    Session.objects.filter(pk=player.http.cookies["sessionid"]).delete()
    live.beat()
    assert_closed_for(wire, "signed_out")


def test_a_socket_has_a_login_just_where_a_page_has_one(ana, biel, carla):
    keys = []
    for user in (ana, ana, biel, carla):
        client = Client()
        client.force_login(user)
        keys.append(client.session.session_key)
    Session.objects.filter(pk=keys[1]).update(expire_date=timezone.now())
    User.objects.filter(pk=biel.pk).update(password="another")
    User.objects.filter(pk=carla.pk).update(is_active=False)
    keys += [Client().session.session_key, "unknown0" * 4]

    logins = sessions.logins_of([*keys, "\0" * 32])
    pages = [Client(headers={"Cookie": f"sessionid={key}"}).get("/accounts/") for key in keys]
    assert [page.status_code == 200 for page in pages] == list(map(bool, logins[:-1]))
    assert [login and login.user_id for login in logins] == [ana.pk, *[False] * 6]
