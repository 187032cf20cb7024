"""Finished matches get the points that they left, and their mark if refunded, from the ledger."""

from bisect import bisect_right
from itertools import accumulate

from django.db import migrations

PROVISIONAL_MATCHES = 5


def fill(apps, schema_editor):
    seats = apps.get_model("battleship", "Seat").objects
    ledger = apps.get_model("accounts", "LedgerRow").objects
    refunded = ledger.filter(kind="refund").values("match_code")
    apps.get_model("battleship", "Match").objects.filter(code__in=refunded).update(refunded=True)

    finished = seats.filter(active=False, user__isnull=False)
    finished.update(points=1500, provisional=True)
    for user_id in list(ledger.values_list("user", flat=True).distinct()):
        rows = list(ledger.filter(user=user_id).order_by("pk"))
        counted = list(accumulate(1 if row.kind == "result" else -1 for row in rows))
        own_row = {row.match_code: at for at, row in enumerate(rows) if row.kind == "result"}
        changed = []
        played = finished.filter(user=user_id).values_list("pk", "match__code", "match__ended_at")
        for pk, code, ended_at in played:
            # A casual match has no row, and left the points as the last row before it did.
            at = own_row.get(code, bisect_right(rows, ended_at, key=lambda row: row.created_at) - 1)
            if at >= 0:
                points, provisional = (
                    round(rows[at].rating_after),
                    counted[at] < PROVISIONAL_MATCHES,
                )
                changed.append(seats.model(pk=pk, points=points, provisional=provisional))
        seats.bulk_update(changed, ["points", "provisional"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("battleship", "0002_points_of_the_day")]

    operations = [migrations.RunPython(fill)]
