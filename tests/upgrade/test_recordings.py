"""A recording is to hold all that its release could store, exactly as it was stored."""

import pytest

from tests.upgrade.contents import contents_of
from tests.upgrade.released import FORMATS, VENDORS, Released
from tools.release import dumps

pytestmark = pytest.mark.patient

NEVER_WRITTEN = {
    "account_emailconfirmation": "the link in a mail is signed, and not stored",
    "accounts_user_user_permissions": "rights come from the moderators' group alone",
    "django_flatpage_sites": "the portal's pages belong to no site",
}


@pytest.mark.parametrize("vendor", VENDORS)
def test_the_latest_story_put_a_row_in_every_table_that_can_have_one(load, vendor):
    database, _ = load(Released(FORMATS[-1], vendor))
    empty = {table for table, rows in contents_of(database).items() if not rows}
    assert empty == NEVER_WRITTEN.keys()


def test_a_dump_loses_its_comments_and_settings_but_no_line_of_a_value():
    row = "INSERT INTO keys VALUES ('-----BEGIN\n\nSET it''s\n\\n\n-----END');\n"
    dump = f"-- Keys' rows\nSET row_security = off;\n\n{row}\n-- Done\n\\unrestrict\n"
    assert dumps.portable(dump) == row
