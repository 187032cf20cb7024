"""A cache that outlives Redis."""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache, RedisCacheClient
from redis import RedisError

_meanwhile = LocMemCache("while-redis-is-away", {})


def _or_in_memory(name: str) -> Callable[..., Any]:
    def method(self: RedisCache, *args: Any, **kwargs: Any) -> Any:
        try:
            return getattr(RedisCache, name)(self, *args, **kwargs)
        except RedisError:
            return getattr(_meanwhile, name)(*args, **kwargs)

    return method


@cache
def _client(server: str, **options: Any) -> RedisCacheClient:
    return RedisCacheClient([server], **options)


class ForgivingRedisCache(RedisCache):
    """While Redis is away each process keeps its own counts, so logins and chat go on."""

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        # Under ASGI every request makes its own cache object, which would reconnect each time.
        self._cache = _client(server, **params.get("OPTIONS", {}))

    add = _or_in_memory("add")
    get = _or_in_memory("get")
    set = _or_in_memory("set")
    incr = _or_in_memory("incr")
    delete = _or_in_memory("delete")
