"""Speed, memory and playing strength, each measured beside a reference in the same run."""
