"""An event's pages: for whoever enters, for its organiser, and its results."""
