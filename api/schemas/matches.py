from datetime import datetime
from typing import Literal

from pydantic import Field

from api.schemas.common import Shape
from api.schemas.players import Player
from battleship.computer.levels import Level
from battleship.rules.battle import Cause, Ending, Status
from battleship.rules.board import Board, Kind
from battleship.rules.options import Mode, Origin

SeatNumber = Literal[0, 1]


class Terms(Shape):
    board: Board
    mode: Mode
    turn_seconds: int = Field(description="A slow match's days are given in seconds too.")
    casual: bool = Field(description="No points move.")


class OpenMatch(Terms):
    code: str
    host: Player
    min_points: int
    max_points: int


class Challenge(Terms):
    code: str
    maker: Player
    target: Player
    private: bool
    status: Literal["open", "accepted", "declined", "cancelled", "lapsed"]
    match_code: str | None = Field(description="Once it is accepted.")


class Ship(Shape):
    ship: Kind
    at: str = Field(description="Its top or left cell. In `B7`, B is the column and 7 the row.")
    vertical: bool


class SeenShip(Ship):
    sunk: bool


class Identity(Shape):
    name: str
    points: int | None = Field(
        description="The player's now or, once the match is over, as it left them."
    )
    computer: Level | None = None
    bot: bool = False
    guest: bool = False
    deleted: bool = False
    alias: bool = Field(
        default=False, description="The name is an event's or a class's, and not the account's."
    )
    account: str | None = Field(default=None, description="Beside a class's name for a pupil.")
    provisional: bool = False
    points_change: int | None = None


class Seat(Identity):
    placed: bool
    connected: bool
    sea: list[str] = Field(
        description="The shots that it has received, row by row: "
        "`.` none, `o` water, `x` hit, `#` sunk."
    )
    ships: list[SeenShip] = Field(
        description="One's own and the sunk ones, and all of them once the match is over."
    )


class Shot(Shape):
    by: SeatNumber
    cell: str


class Result(Shape):
    winner: SeatNumber | None
    ending: Ending | None
    cause: Cause | None
    refunded: bool


class MatchState(Result, Terms):
    type: Literal["state"]
    version: int = Field(description="It rises with every change.")
    status: Status
    origin: Origin = Field(
        description="Only a live match from the `form` waits for its host's `start`."
    )
    private: bool
    capped: bool = Field(description="Casual because these two have had their day's rated matches.")
    started: bool
    you: SeatNumber | None = Field(description="Null for a spectator. The host has seat 0.")
    turn: SeatNumber | None
    seats: list[Seat | None]
    remaining_ms: int | None = Field(description="Of this turn.")
    shots_left: int | None = Field(description="In this turn.")
    timed_out: SeatNumber | None = Field(
        description="The seat whose turn ran out, until the next shot."
    )
    host_placing_ms: int | None
    placing_ms: int | None = Field(
        description="What is left for placing, in an event or a slow match."
    )
    last_shot: Shot | None
    last_turn: list[str] = Field(
        default=[], description="In a slow match, the latest run of shots by one player."
    )
    can_start: bool
    can_free_seat: bool
    can_claim: bool
    series: list[int] = Field(description="Each seat's wins in this run of rematches.")
    rematch_offered_by: SeatNumber | None
    rematch_url: str | None


class PlayedSeat(Identity):
    ships: list[Ship]


class TimedShot(Shot):
    ms: int = Field(description="Since the start.")


class FinishedMatch(Result, Terms):
    code: str
    ended_at: datetime
    seats: list[PlayedSeat]
    shots: list[TimedShot]
