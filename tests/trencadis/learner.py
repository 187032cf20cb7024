"""A player who knows the hidden colours, and the tricks only as the lessons word them.

It shares no code with the method. It settles each block's colour once, at the start, and between
equally near tiles it chooses at random.
"""

from itertools import permutations

from trencadis.rules.board import COLOURS, PLACES, Move, play

BLOCKS = {(0, 1): "top", (1, 0): "left", (1, 1): "centre", (1, 2): "right", (2, 1): "bottom"}
BLOCK_AT = [BLOCKS[row // 3, column // 3] for row, column in PLACES]
ARMS = ("left", "right")


def push(axis, line, places):
    """ "Going round the end may be shorter." """
    length = 9 if 3 <= line <= 5 else 3
    places = min((places, places - length, places + length), key=abs)
    return [Move.parse(f"{axis}{line + 1}{'+' if places > 0 else '-'}")] * abs(places)


def out_across_back(gap, tile, axis):
    """The moves, and those that would put the line across back."""
    other, order = ("C", 1) if axis == "R" else ("R", -1)
    (gap_line, gap_along), (tile_line, tile_along) = PLACES[gap][::order], PLACES[tile][::order]
    sidestep = push(other, tile_along, 1) if tile_line == gap_line else []
    across = gap_line - tile_line - len(sidestep)
    out, back = (push(axis, gap_line, way * (tile_along - gap_along)) for way in (1, -1))
    moves = sidestep + out + push(other, tile_along, across) + back
    return moves, push(other, tile_along, -across)


class Learner:
    def __init__(self, board, random):
        self.random = random
        choices = [dict(zip(BLOCKS.values(), each, strict=True)) for each in permutations(COLOURS)]
        self.colours = max(choices, key=lambda colours: len(self.at_home(board, colours)))

    def at_home(self, board, colours=None, within=None):
        wanted = colours or self.colours
        return [
            place
            for place, block in enumerate(BLOCK_AT)
            if board[place] == wanted[block] and (within is None or block in within)
        ]

    def gain(self, board, moves, within=None):
        after = self.at_home(play(board, *moves), within=within)
        return len(after) - len(self.at_home(board, within=within))

    def next_trick(self, board):
        slides = [push(a, line, by) for by in (1, -1, 2, -2) for a in "RC" for line in (3, 4, 5)]
        harmless = [moves for moves in slides if self.gain(board, moves, ARMS) >= 0]
        slide = max(harmless, key=lambda moves: self.gain(board, moves))
        if self.gain(board, slide) > 0:
            return slide
        wrong = sorted(set(range(len(PLACES))) - set(self.at_home(board)))
        for blocks, axis in ((ARMS, "R"), (("centre",), "C"), (("top", "bottom"), "C")):
            tricks = [
                out_across_back(gap, tile, axis)
                for gap in wrong
                for tile in wrong
                if BLOCK_AT[gap] in blocks and board[tile] == self.colours[BLOCK_AT[gap]]
            ]
            if tricks:
                self.random.shuffle(tricks)
                moves, loop = min(tricks, key=lambda trick: len(trick[0]))
                helps = axis == "R" and self.gain(play(board, *moves), loop) > 0
                return moves + loop * (helps and self.gain(play(board, *moves), loop, ARMS) >= 0)
        return []
