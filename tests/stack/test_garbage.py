"""What has been frozen is never collected, so a closed socket must be freed without that."""

import os
import re
import signal
from pathlib import Path

from tests import blank
from tests.battleship.matches import Duel
from tests.live import Live
from tools.stack import eventually


def held_by(server):
    def counts():
        return re.findall(r"held: (\d+)", server.log)

    before = len(counts())
    server.process.send_signal(signal.SIGUSR1)
    return int(eventually(lambda: counts()[before:])[0])


def test_closed_sockets_leave_no_cycles():
    path = [str(Path(__file__).with_name("no_collections")), os.environ.get("PYTHONPATH", "")]
    with blank.portal(PYTHONPATH=os.pathsep.join(filter(None, path))) as server:
        with Live(server) as live:
            duel = Duel.seat(live).start()
            duel.fire()
            player = duel.players[0]
            player.at_puzzle(player.follow("/trencadis/levels/1/"))
            for place in ("lobby", "me", f"matches/{duel.code}"):
                player.socket(f"/ws/{place}/?follow=me,banner").settle()
            assert held_by(server) >= 14
        eventually(lambda: held_by(server) == 0)
