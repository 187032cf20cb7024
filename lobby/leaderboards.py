"""Released names of what `profiles.leaderboards` does."""

from profiles.leaderboards import battleship, battleship_rank, trencadis, trencadis_rank

__all__ = ["battleship", "battleship_rank", "trencadis", "trencadis_rank"]
