"""The index of `accounts.name_index`. pg_trgm would do, but not every database may install it."""

from django.db import migrations

CREATE = r"""
CREATE OR REPLACE FUNCTION accounts_name_runs(name_key text, shortest integer) RETURNS text[]
LANGUAGE plpgsql IMMUTABLE STRICT AS $$
DECLARE
    bare text := regexp_replace(name_key, '[\u0300-\u036f]', '', 'g');
    runs text[] := '{}';
BEGIN
    FOR size IN greatest(least(shortest, length(bare)), 1)..3 LOOP
        FOR start IN 1..length(bare) - size + 1 LOOP
            runs := runs || substr(bare, start, size);
        END LOOP;
    END LOOP;
    RETURN runs;
END $$;

-- With fastupdate every search would read through the names that wait to be merged in.
CREATE INDEX name_runs ON accounts_user USING gin (accounts_name_runs(name_key, 1))
WITH (fastupdate = off);

ANALYZE accounts_user;
"""

DROP = "DROP INDEX name_runs; DROP FUNCTION accounts_name_runs;"


def on_postgresql(statements):
    def run(apps, schema_editor):
        if schema_editor.connection.vendor == "postgresql":
            schema_editor.execute(statements, params=None)

    return run


class Migration(migrations.Migration):
    dependencies = [("accounts", "0009_indexes_for_lists")]

    operations = [migrations.RunPython(on_postgresql(CREATE), on_postgresql(DROP))]
