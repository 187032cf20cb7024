"""The only writers of matches: read, apply a rule, save if the version has not moved, publish."""
