"""The moderators' place of work. Its lists only read; each change is a deed, and an action."""
