"""Whether skill puts known shooters in order, luck averages zero and an analysis is quick."""

import sys
import time
from random import Random
from statistics import fmean

from battleship.computer.analysis import Analysis, analyse
from battleship.computer.levels import SKILLS, Level
from battleship.rules.board import Board
from battleship.rules.chart import chart_of
from battleship.rules.fleet import Fleet, random_fleet
from battleship.rules.grid import CELLS, Cell
from benchmarks.computer import games_asked, mean_and_error, play, report, standard_error


def fire_blindly(fleet: Fleet, random: Random) -> list[Cell]:
    targets = random.sample(CELLS, len(CELLS))
    while not chart_of(fleet, targets[:-1], Board.STANDARD).afloat:
        targets.pop()
    return targets


def analyse_games(level: Level | None, games: int) -> tuple[list[Analysis], list[float]]:
    """One shooter's games, and the seconds of CPU time that each analysis took."""
    analyses, times = [], []
    for game in range(games):
        random = Random(f"analysis {level} {game}")
        fleet = random_fleet(random, Board.STANDARD)
        targets = play(fleet, level, random)[0] if level else fire_blindly(fleet, random)
        start = time.process_time()
        analyses.append(analyse(fleet, targets, Board.STANDARD))
        times.append(time.process_time() - start)
    return analyses, times


def report_luck(name: str, lucks: list[float]) -> bool:
    near_zero = abs(fmean(lucks)) <= 3 * standard_error(lucks)
    return report(f"luck, {name}", mean_and_error(lucks), "0 within 3 errors", near_zero)


def main() -> int:
    games = games_asked(__doc__, default=100)
    print(f"Means over {games} random fleets for each shooter, ± one standard error")
    met = []
    all_lucks = []
    slowest = weaker_skill = 0.0
    for level in (None, *Level):
        name = level or "random"
        analyses, times = analyse_games(level, games)
        skills = [analysis.skill for analysis in analyses if analysis.skill is not None]
        lucks = [analysis.luck for analysis in analyses]
        target, in_order = f"above {weaker_skill:.2f}", fmean(skills) > weaker_skill
        met.append(report(f"skill, {name}", mean_and_error(skills), target, in_order))
        if level:
            is_near = abs(fmean(skills) - SKILLS[level]) <= 2
            met.append(report("its mark on a profile", str(SKILLS[level]), "within 2", is_near))
        met.append(report_luck(name, lucks))
        all_lucks += lucks
        weaker_skill = fmean(skills)
        slowest = max(slowest, *times)
    met.append(report_luck("all shooters", all_lucks))
    met.append(report("slowest analysis (CPU)", f"{slowest:.2f} s", "at most 1 s", slowest <= 1))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
