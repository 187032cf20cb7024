"""Records what a release stores and offers, for `tests/upgrade` to hold later code to."""
