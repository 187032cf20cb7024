"""Players who behave as the page does, and the faults that strike while they play."""
