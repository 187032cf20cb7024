"""All that waits for a player, as any page and the API are told it."""
