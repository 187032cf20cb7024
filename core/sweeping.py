"""What the games' sweeps share."""

import logging
from collections.abc import Callable, Iterable

from core.database import OUTAGE
from core.timeouts import is_lock_timeout

logger = logging.getLogger(__name__)


def each(codes: Iterable[str], work: Callable[[str], object]) -> None:
    """Do `work` for each game. One that raises is logged and does not hold up the rest."""
    for code in codes:
        try:
            work(code)
        except OUTAGE as error:
            if not is_lock_timeout(error):  # A locked game waits for the next sweep.
                raise
        except Exception:
            logger.exception("Could not bring %s up to date", code)
