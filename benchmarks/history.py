"""Writing a long history into a new database, in SQL, as the ORM would take an hour."""

from pathlib import Path

import psycopg

from tools.stack import Portal

SPARE_INDEXES = """
    SELECT indexrelid::regclass::text, pg_get_indexdef(indexrelid)
    FROM pg_index JOIN pg_class ON pg_class.oid = indrelid
    WHERE relnamespace = 'public'::regnamespace AND NOT indisunique"""


def fill(server: Portal, *scripts: str, players: int) -> None:
    """Run these `.sql` files. Indexes are built once at the end, and foreign keys go unchecked."""
    with psycopg.connect(
        server.env["DATABASE_URL"], autocommit=True, cursor_factory=psycopg.ClientCursor
    ) as database:
        database.execute("SET session_replication_role = replica")
        database.execute("SET maintenance_work_mem = '256MB'")
        indexes = database.execute(SPARE_INDEXES).fetchall()
        for name, _ in indexes:
            database.execute(f"DROP INDEX {name}")
        for script in scripts:
            database.execute(Path(__file__).with_name(script).read_text(), {"players": players})
        for _, definition in indexes:
            database.execute(definition)
        database.execute("VACUUM ANALYZE")
