import pytest
from django.contrib.sessions.models import Session
from websockets.exceptions import ConnectionClosed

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
    assert_closed_for(wire, "signed_out")
