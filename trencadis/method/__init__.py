"""A way to solve any board that a person can learn, and the lessons that teach it."""
