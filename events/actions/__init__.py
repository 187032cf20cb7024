"""The only writers of events. Each holds the event's lock, which comes before any seat lock."""
