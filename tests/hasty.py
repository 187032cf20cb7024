"""The settings of the servers that tests share: the portal's own, with less to wait for.

The heartbeat and the long polls keep their times, as short ones would hide a lost broadcast.
"""

import gc

gc.set_threshold(50_000)  # While it starts. A server then sets its own.

from portal.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["tests.hashers.CheapArgon2"]
PULSE_SECONDS = 0.5
