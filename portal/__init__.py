"""Settings, URLs, the ASGI and Celery apps, and the `portal` command."""
