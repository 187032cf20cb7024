"""What Battleship adds to the API's description of a match."""

from pydantic import Field

from api.schemas.common import Shape
from api.schemas.matches import AnyMatchState, AnySeat, Finished, Identity, SeatNumber
from battleship.rules.battle import Mode
from battleship.rules.board import Board, Kind


class Ship(Shape):
    ship: Kind
    at: str = Field(description="Its top or left cell. In `B7`, B is the column and 7 the row.")
    vertical: bool


class SeenShip(Ship):
    sunk: bool


class Shot(Shape):
    by: SeatNumber
    cell: str


class PlayedSeat(Identity):
    ships: list[Ship]


class TimedShot(Shot):
    ms: int = Field(description="Since the start.")


class Seat(AnySeat):
    sea: list[str] = Field(
        description="The shots that it has received, row by row: "
        "`.` none, `o` water, `x` hit, `#` sunk."
    )
    ships: list[SeenShip] = Field(
        description="One's own and the sunk ones, and all of them once the match is over."
    )


class MatchState(AnyMatchState):
    board: Board
    mode: Mode
    seats: list[Seat | None]
    shots_left: int | None = Field(description="In this turn.")
    last_shot: Shot | None
    last_turn: list[str] = Field(
        default=[], description="In a slow match, the latest run of shots by one player."
    )


class FinishedMatch(Finished):
    board: Board
    mode: Mode
    seats: list[PlayedSeat]
    shots: list[TimedShot]
