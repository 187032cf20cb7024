"""Django's PostgreSQL backend, held to the limits of `core.timeouts`."""
