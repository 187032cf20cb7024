"""Celery beat's scheduler. Every sweep is safe to repeat, so it keeps no file of what it sent."""

from typing import Any

from celery.beat import ScheduleEntry, Scheduler
from kombu.exceptions import ChannelError, OperationalError
from redis import RedisError

MAX_WAITING = 100


class BoundedScheduler(Scheduler):
    """`expires` acts only when a worker takes a task, so with none they would pile up in Redis."""

    def tick(self, *args: Any, **kwargs: Any) -> float:
        """After the clock is set back an hour, Celery would wait that hour out."""
        now = self.app.now()
        if ahead := [e for e in self.schedule.values() if e.last_run_at and e.last_run_at > now]:
            for entry in ahead:
                entry.last_run_at = now
            self.populate_heap()
        return super().tick(*args, **kwargs)

    def apply_entry(self, entry: ScheduleEntry, producer: Any = None) -> None:
        if self._waiting() < MAX_WAITING:
            super().apply_entry(entry, producer)

    def _waiting(self) -> int:
        try:
            channel: Any = self.connection.default_channel
            queue = channel.queue_declare(self.app.conf.task_default_queue, passive=True)
        except (ChannelError, OperationalError, RedisError):
            return 0  # An empty queue does not exist, and sending reconnects.
        return int(queue.message_count)
