"""One match, from the empty seat to its ending. Times are milliseconds of play time."""

from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum
from typing import NamedTuple

from battleship.rules.board import Board
from battleship.rules.chart import Chart, chart_of
from battleship.rules.fleet import Fleet
from battleship.rules.grid import Cell
from battleship.rules.options import Options
from battleship.rules.pace import Pace
from battleship.rules.refusals import NotAPlayer


class Side(IntEnum):
    """A seat's number."""

    HOST = 0
    GUEST = 1

    @property
    def other(self) -> "Side":
        return SIDES[1 - self]


SIDES = (Side.HOST, Side.GUEST)


class Status(StrEnum):
    WAITING = "waiting"
    PLACING = "placing"
    PLAYING = "playing"
    OVER = "over"


class Ending(StrEnum):
    SUNK = "sunk"
    WITHDRAWAL = "withdrawal"
    LEFT = "left"
    IDLE = "idle"
    ABANDONED = "abandoned"
    CANCELLED = "cancelled"
    TIME = "time"
    TIMEOUT = "timeout"


class Cause(StrEnum):
    """Why a player withdrew, or why the match was cancelled."""

    CHOICE = "choice"
    AWAY = "away"
    BANNED = "banned"
    DELETED = "deleted"
    MODERATOR = "moderator"
    UNPLACED = "unplaced"
    UNJOINED = "unjoined"


@dataclass(frozen=True, slots=True)
class Outcome:
    ending: Ending
    winner: Side | None = None
    cause: Cause | None = None


class Shot(NamedTuple):
    by: Side
    cell: Cell
    at: int


@dataclass(frozen=True, slots=True)
class Player:
    user_id: int | None
    """None is the computer."""
    unplaced_since: int
    presence_since: int
    """When `connected` last changed."""
    connected: bool = False
    missed_for: int = 0
    """The part of this absence that the opponent waited through on earlier connections."""
    fleet: Fleet = ()
    has_left: bool = False
    """They were connected, and are not now."""
    is_temporary: bool = False
    """They had no account when they sat down."""
    bot_of: int | None = None
    """For a bot, its owner, or itself if it has none."""

    @property
    def is_computer(self) -> bool:
        return self.user_id is None


def are_rivals(*bots_of: int | None) -> bool:
    """Points move between two people, and between the bots of two owners."""
    return not any(bots_of) or (all(bots_of) and len(set(bots_of)) == len(bots_of))


@dataclass(frozen=True, slots=True)
class Battle:
    options: Options
    players: tuple[Player, ...]
    """The host, then the guest once there is one."""
    first: Side
    capped: bool = False
    """Casual because these two have played their day's rated matches."""
    started_at: int | None = None
    turn: Side | None = None
    turn_began_at: int = 0
    shots: tuple[Shot, ...] = ()
    lapses: tuple[tuple[int, ...], tuple[int, ...]] = ((), ())
    """For each side, when its latest turns in a row ran out."""
    outcome: Outcome | None = None
    rematch_offered_by: Side | None = None
    rematch_offered_at: int = 0
    shots_left: int = 1
    """In this turn."""
    ends_by: int | None = None
    """When an event's match is decided on hits."""

    @property
    def status(self) -> Status:
        if self.outcome:
            return Status.OVER
        if self.started_at is not None:
            return Status.PLAYING
        return Status.PLACING if len(self.players) == 2 else Status.WAITING

    @property
    def pace(self) -> Pace:
        return self.options.pace

    @property
    def turn_ends_at(self) -> int:
        return self.turn_began_at + self.pace.turn_ms

    @property
    def both_placed(self) -> bool:
        return len(self.players) == 2 and all(player.fleet for player in self.players)

    @property
    def is_casual(self) -> bool:
        has_unrated = any(player.is_computer or player.is_temporary for player in self.players)
        is_short = self.options.board is not Board.STANDARD
        is_unrated = is_short or has_unrated or not are_rivals(*(p.bot_of for p in self.players))
        return self.options.casual or self.capped or is_unrated

    @property
    def moves_points(self) -> bool:
        if self.is_casual or not self.outcome or self.outcome.winner is None:
            return False
        if self.outcome.ending is Ending.TIME:
            return False
        return self.outcome.ending is Ending.SUNK or all(self.targets_of(side) for side in SIDES)

    def side_of(self, user_id: int | None) -> Side | None:
        """None for a spectator. A visitor has no user, and is not to be taken for the computer."""
        if user_id is not None:
            for side, player in zip(SIDES, self.players, strict=False):
                if player.user_id == user_id:
                    return side
        return None

    def given_the_turn(self, side: Side) -> Side:
        return Side.HOST if self.options.is_target_practice else side

    def seat_of(self, user_id: int | None) -> Side:
        side = self.side_of(user_id)
        if side is None:
            raise NotAPlayer
        return side

    def targets_of(self, shooter: Side) -> list[Cell]:
        return [shot.cell for shot in self.shots if shot.by is shooter]

    def hits_of(self, shooter: Side) -> int:
        targets = self.targets_of(shooter)
        return len(targets) - len(self.chart_of(shooter.other).water) if targets else 0

    def chart_of(self, owner: Side) -> Chart:
        """What the shots so far have shown of `owner`'s sea."""
        return chart_of(self.players[owner].fleet, self.targets_of(owner.other), self.options.board)

    def with_player(self, side: Side, player: Player) -> "Battle":
        return replace(self, players=(*self.players[:side], player, *self.players[side + 1 :]))

    def ended(
        self, ending: Ending, winner: Side | None = None, cause: Cause | None = None
    ) -> "Battle":
        return replace(self, outcome=Outcome(ending, winner, cause), turn=None)
