"""A thread-safe store of computed results, bounded in bytes."""

import math
import sys
import threading
from collections.abc import Callable, Hashable
from dataclasses import fields, is_dataclass
from operator import itemgetter
from typing import Any, Generic, TypeVar

from cachetools import LRUCache

T = TypeVar("T")
LONG_SEQUENCE = 8
SMALL_RESULT_BYTES = 1_000_000


class lazy(Generic[T]):
    """`functools.cached_property` without Python 3.11's lock, which all instances share."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute = compute
        self.__doc__ = compute.__doc__

    def __get__(self, instance: Any, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value = vars(instance)[self._compute.__name__] = self._compute(instance)
        return value


def read_only(value: T) -> T:
    """Lock the arrays in a result that callers share, through its tuples and public fields."""
    _lock_arrays(value)
    return value


def _lock_arrays(value: Any) -> bool:
    """Whether there were any."""
    if isinstance(value, str | int | float | None):
        return False
    if hasattr(value, "setflags"):
        value.setflags(write=False)
        return True
    if hasattr(value, "indptr"):
        parts = [value.data, value.indices, value.indptr]
    elif isinstance(value, tuple | list):
        # A long sequence holds things of one kind, so its first stands for all.
        parts = list(value) if len(value) < LONG_SEQUENCE or _lock_arrays(value[0]) else []
    elif is_dataclass(value):
        parts = [getattr(value, each.name) for each in fields(value) if each.name[0] != "_"]
    else:
        return False
    return sum(map(_lock_arrays, parts)) > 0


def size_of(value: Any, depth: int = 8) -> int:
    """Roughly the bytes that a result holds, through its containers and fields."""
    if isinstance(value, str | int | float):
        return sys.getsizeof(value)
    if hasattr(value, "nbytes"):
        return int(value.nbytes) + 200
    if hasattr(value, "memory_usage"):
        return int(value.memory_usage(deep=True).sum())
    if hasattr(value, "to_plotly_json"):  # a figure's fields lead to tables that all figures share
        return size_of(value.to_plotly_json(), depth)
    if isinstance(value, dict):
        parts = list(value.values())
    elif isinstance(value, tuple | list | set | frozenset):
        parts = list(value)
    else:
        parts = list(getattr(value, "__dict__", {}).values())
    if not parts or depth == 0:
        return sys.getsizeof(value)
    sample = parts[:: max(1, len(parts) // 8)]
    sampled = sum(size_of(part, depth - 1) for part in sample)
    return sys.getsizeof(value) + sampled * len(parts) // len(sample)


class Cache:
    """Keeps the most recently used results. One that would take over half its room is not kept.

    `small_bytes` is a separate room for results under a megabyte. Clicks make no end of those,
    and they would fill all of `max_bytes` and push out a long document's models.
    """

    def __init__(self, max_bytes: float = math.inf, small_bytes: int = 0) -> None:
        self._large: LRUCache = LRUCache(max_bytes, getsizeof=itemgetter(1))
        self._small: LRUCache = LRUCache(small_bytes, getsizeof=itemgetter(1))
        self._lock = threading.Lock()

    @property
    def nbytes(self) -> int:
        """An unbounded cache does not count."""
        return int(self._large.currsize + self._small.currsize)

    def get(self, key: Hashable, default: Any = None) -> Any:
        with self._lock:
            return (self._small.get(key) or self._large.get(key, (default,)))[0]

    def put(self, key: Hashable, value: Any) -> None:
        is_bounded = math.isfinite(self._large.maxsize)
        size = size_of(value) + 500 if is_bounded else 0  # 500 for the key and the bookkeeping
        room = self._small if self._small.maxsize and size < SMALL_RESULT_BYTES else self._large
        with self._lock:
            self._small.pop(key, None)
            self._large.pop(key, None)
            if size <= room.maxsize / 2:
                room[key] = (value, size)

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """The stored result, computed outside the lock if there is none."""
        value = self.get(key, default=self)
        if value is self:
            value = compute()
            self.put(key, value)
        return value
