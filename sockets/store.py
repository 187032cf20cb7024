"""The one way to lock and to change a game's row, for any kind of game."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import F, Q

from core import sweeping
from core.clock import Moment
from core.rewriting import Edit, rewrite
from sockets import presence

GAMES_AN_EXPIRY = 250
"""A dead server leaves thousands, and the caller has deadlines to apply too."""


@dataclass(frozen=True)
class Store:
    model: Any
    """It has a `code` and a `version`."""
    places: str
    """With a game's code, the name of its place and of its group."""
    due: str
    """The column of its next deadline."""
    appending: str = ""
    """A column of which a draft gives only what is new."""

    def group_of(self, code: str) -> str:
        return f"{self.places}{code}"

    def lock(self, *codes: str, skip_locked: bool = False) -> set[str]:
        """Those that are now held until the transaction ends."""
        rows = self.model.objects.select_for_update(no_key=True, skip_locked=skip_locked)
        return set(rows.filter(code__in=codes).values_list("code", flat=True))

    def save(self, drafts: Sequence[Edit], *, skip_locked: bool = False) -> list[bool]:
        """Whether each was written, which it is not if its game has changed since it was read."""
        return rewrite(self.model, drafts, appending=self.appending, skip_locked=skip_locked)

    def amend(
        self, *codes: str, only_if: Q | None = None, is_news: bool = False, **to: Any
    ) -> bool:
        """Set columns that are no part of the rules' state. False if no game fits.

        News has a version of its own.
        """
        games = self.model.objects.filter(only_if or Q(), code__in=codes)
        return bool(games.update(**to, **({"version": F("version") + 1} if is_news else {})))

    def versions(self, codes: Collection[str], now: Moment) -> dict[str, int | None]:
        """None for a game whose deadline is due."""
        rows = self.model.objects.filter(code__in=codes).values_list("code", "version", self.due)
        return {
            code: None if due is not None and due <= now.play else version
            for code, version, due in rows
        }

    def unsettled(self, now: Moment) -> list[str]:
        """Games where a lease has run out, or somebody was let down."""
        return presence.unsettled(self.places, now, most=GAMES_AN_EXPIRY)

    def settle(self, codes: Collection[str], call_roll: Callable[[str], object]) -> None:
        @transaction.atomic
        def settle_one(code: str) -> None:
            if self.lock(code, skip_locked=True):
                call_roll(code)
            elif not self.model.objects.filter(code=code).exists():
                presence.forget(self.group_of(code))

        sweeping.each(codes, settle_one)
