"""What every socket shares: the base consumer, publishing, the heartbeat, the clock and limits."""
