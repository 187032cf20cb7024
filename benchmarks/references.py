"""What the portal is measured beside, each on the rig's PostgreSQL."""

from pathlib import Path

from django.db import connection

from benchmarks.rig import Rig
from tools.programs import path_of
from tools.stack import BIN, Portal, Service, environment, free_port

HERE = Path(__file__).parent


def boardgame_io(rig: Rig, database: str) -> Service:
    port = free_port()
    env = environment(DATABASE_URL=rig.postgres.create(database), PORT=port, NODE_ENV="production")
    return Service([path_of("node"), HERE / "peer/server.js"], port=port, env=env)


def floor_beside(server: Portal) -> Service:
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE floor (id int PRIMARY KEY, shots int DEFAULT 0)")
        cursor.execute("INSERT INTO floor SELECT generate_series(0, 9999)")
    port = free_port()
    daphne = [BIN / "daphne", "-v", "0", "-b", "127.0.0.1", "-p", port]
    return Service(
        [*daphne, "benchmarks.floor:application"], port=port, env=server.env, cwd=HERE.parent
    )
