"""Refunded matches stop counting, and a changed address that was lost from its user comes back."""

from django.db import migrations

NEWCOMER = {"rating_value": 1500, "points": 1500, "deviation": 350, "volatility": 0.06}
PROVISIONAL_MATCHES = 5
ESTABLISHED = 4001


def discount_refunds(apps, schema_editor):
    users = apps.get_model("accounts", "User").objects
    ledger = apps.get_model("accounts", "LedgerRow").objects
    for user in users.filter(pk__in=ledger.filter(kind="refund").values("user")):
        codes = ledger.filter(user=user, kind="refund").values("match_code")
        undone = list(ledger.filter(user=user, kind="result", match_code__in=codes))
        learnt = sum(max(row.deviation_after**-2 - row.deviation_before**-2, 0) for row in undone)
        left = user.rated_matches - len(undone)
        repaired = {**NEWCOMER, "standing": None}
        if left:
            lift = ESTABLISHED if left >= PROVISIONAL_MATCHES else 0
            repaired = {
                "deviation": max(user.deviation**-2 - learnt, NEWCOMER["deviation"] ** -2) ** -0.5,
                "standing": None if user.deleted_at else user.points + lift,
            }
        users.filter(pk=user.pk).update(rated_matches=left, **repaired)


def restore_addresses(apps, schema_editor):
    users = apps.get_model("accounts", "User").objects
    addresses = apps.get_model("account", "EmailAddress").objects
    for address in addresses.filter(user__email="").order_by("verified", "pk"):
        users.filter(pk=address.user_id).update(email=address.email)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_retired_names"),
        ("account", "0009_emailaddress_unique_primary_email"),
    ]

    operations = [migrations.RunPython(discount_refunds), migrations.RunPython(restore_addresses)]
