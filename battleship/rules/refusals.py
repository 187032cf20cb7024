"""What the rules of Battleship can refuse."""

from core.refusal import Refusal, gettext_noop


class BadCell(Refusal):
    code = "bad_cell"
    message = gettext_noop("That cell is not on the grid. Cells go from A1 to J10.")


class IncompleteFleet(Refusal):
    code = "bad_fleet"
    message = gettext_noop(
        "A fleet is one carrier, one battleship, one cruiser, one submarine and one destroyer."
    )


class IncompleteSkirmishFleet(IncompleteFleet):
    message = gettext_noop("A skirmish's fleet is one battleship, one cruiser and one destroyer.")


class OffBoard(BadCell):
    message = gettext_noop("That cell is not on this board. Cells go from A1 to %(last)s.")


class ShipOffGrid(Refusal):
    code = "bad_fleet"
    message = gettext_noop("The ship at %(cell)s sticks out of the grid.")


class ShipsOverlap(Refusal):
    code = "bad_fleet"
    message = gettext_noop("Two ships overlap at %(cell)s.")


class AlreadyFiredThere(Refusal):
    code = "already_fired"
    message = gettext_noop("You have already fired at %(cell)s.")
