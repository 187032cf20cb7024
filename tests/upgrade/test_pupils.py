"""The class accounts of `story/school.py`."""

from tests.accounts.authenticator import code_for
from tests.upgrade.upgraded import data_of, is_signed_in

FIRST_FORMAT = 2


def test_every_card_logs_its_pupil_in_unless_it_was_void(upgraded):
    school = upgraded.notes["school"]
    found, expected = [], []
    for card in school["cards"]:
        pupil, visitor = school["pupils"][card["account"]], upgraded.live.visitor()
        visitor.post("/accounts/login/", login=card["account"], password=card["password"])
        if "two_step" in pupil:
            visitor.post("/accounts/2fa/authenticate/", code=code_for(pupil["two_step"]["secret"]))
        found.append(data_of(visitor)["account"]["name"] if is_signed_in(visitor) else None)
        name = upgraded.after["accounts_user"][pupil["id"]]["username"]
        expected.append(None if card["void"] else name)
    assert found == expected
    assert any(found)
