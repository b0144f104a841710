"""Users' own functions: marking them, calling them safely, and telling when they have changed."""

import hashlib
import inspect
import sys
import sysconfig
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeVar

from nmfcore.support.validation import InputError
from nmfcore.support.wording import capitalized

F = TypeVar("F", bound=Callable[..., Any])
K = TypeVar("K")
T = TypeVar("T")

_MARK = "_nmfcore_traits"
_PACKAGE = str(Path(__file__).parents[1])
_LIBRARIES = (_PACKAGE, sysconfig.get_path("stdlib"))


class FunctionError(InputError):
    """A user's method or metric failed. The message has its name, file and line."""

    name: str = ""  # the method's or the metric's


def marked(function: F | None, **traits: Any) -> Any:
    """The body of a decorator that works with or without arguments. It registers nothing."""
    if function is None:
        return partial(marked, **traits)
    if not callable(function):
        raise InputError(f"only a function can be marked, not {function!r}; give traits by keyword")
    setattr(function, _MARK, traits)
    return function


def traits_of(function: object) -> dict[str, Any]:
    """What a mark says about a function; nothing if it has none."""
    return dict(getattr(function, _MARK, {}))


def name_of(function: Callable[..., Any]) -> str:
    inner = function.func if isinstance(function, partial) else function
    return getattr(inner, "__name__", type(inner).__name__).strip("<>")


def label_of(name: str) -> str:
    return capitalized(name.replace("_", " "))


def is_ours(function: object) -> bool:
    return str(getattr(function, "__module__", "")).startswith("nmfcore.")


def code_of(function: Any) -> CodeType | None:
    inner = inspect.unwrap(function.func if isinstance(function, partial) else function)
    return getattr(inner, "__code__", None) or getattr(type(inner).__call__, "__code__", None)


def fault(name: str, function: Any, problem: str, line: int | None = None) -> FunctionError:
    """The file is named without its folder, since the app's visitors read the message."""
    code = code_of(function)
    place = f" ({Path(code.co_filename).name}, line {line or code.co_firstlineno})" if code else ""
    error = FunctionError(f"{name}{place} {problem}")
    error.name = name
    return error


@contextmanager
def blaming(name: str, function: Callable[..., Any]) -> Iterator[None]:
    """Turn an exception in a user's function into a `FunctionError`."""
    try:
        yield
    except (Exception, SystemExit) as error:
        frames = list(traceback.walk_tb(error.__traceback__))
        modules = (frame.f_globals.get("__name__", "") for frame, _ in frames)
        # A fit that is refused or cancelled is not the fault of the function that asked for it.
        in_a_fit = any(module.startswith("nmfcore.factorize") for module in modules)
        if in_a_fit or is_ours(function) or isinstance(error, FunctionError):
            raise
        file = getattr(code_of(function), "co_filename", None)
        lines = [line for frame, line in frames if frame.f_code.co_filename == file]
        raise fault(name, function, f"raised {described(error)}", *lines[-1:]) from error


def described(error: BaseException) -> str:
    """An exception on one line."""
    return f"{type(error).__name__}: {' '.join(str(error).split())}".rstrip(": ")


def attempt_each(items: Iterable[K], compute: Callable[[K], T]) -> tuple[dict[K, T], list[str]]:
    """The results by item, and one message for each user's function that failed."""
    results: dict[K, T] = {}
    messages: dict[str, None] = {}
    for item in items:
        try:
            results[item] = compute(item)
        except FunctionError as error:
            messages[str(error)] = None
    return results, list(messages)


def fingerprint(function: Callable[..., Any]) -> str:
    """A digest of a function's code and of the user's values and functions that it refers to.

    It is the same in every process, and after an edit of only comments or blank lines.
    """
    if is_ours(function):
        return ""
    return hashlib.sha256(repr(_essence(function, [])).encode()).hexdigest()[:16]


def _essence(value: Any, seen: list[int]) -> Any:
    if isinstance(value, str | bytes | int | float | None):
        return value
    if id(value) in seen:
        return seen.index(id(value))
    seen = [*seen, id(value)]
    if isinstance(value, ModuleType):
        own = not _is_library(value.__name__)
        return Path(str(value.__file__)).read_bytes() if own else value.__name__
    if isinstance(value, type | FunctionType) and len(seen) > 1 and _is_library(value.__module__):
        return value.__module__, value.__qualname__
    parts = _parts(value)
    if parts is None:
        return _digest_of_data(value)
    essences = [_essence(part, seen) for part in parts]
    return sorted(map(repr, essences)) if isinstance(value, set | frozenset) else essences


def _parts(value: Any) -> Iterable[Any] | None:
    """What a function, a container or a user's object is made of."""
    if isinstance(value, FunctionType):
        used = [value.__globals__.get(name) for name in _names_in(value.__code__)]
        captured = inspect.getclosurevars(value).nonlocals
        return value.__code__, value.__defaults__, value.__kwdefaults__, captured, used
    if isinstance(value, CodeType):
        return value.co_code, value.co_names, value.co_consts
    if isinstance(value, partial):
        return value.func, value.args, value.keywords
    if inspect.ismethod(value):
        return value.__func__, value.__self__
    if isinstance(value, tuple | list | set | frozenset):
        return value
    if isinstance(value, dict):
        return list(value.items())
    if isinstance(value, type):
        members = vars(value).items()
        own = [each for name, each in members if callable(each) or not name.startswith("_")]
        return value.__bases__, own
    if isinstance(value, property):
        return [value.fget]
    if "__wrapped__" in dir(value):
        return [value.__wrapped__]
    if hasattr(value, "__dict__") and not _is_library(type(value).__module__):
        return type(value), vars(value)
    return None


def _names_in(code: CodeType) -> list[str]:
    nested = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return [*code.co_names, *(name for inner in nested for name in _names_in(inner))]


def _is_library(module_name: str | None) -> bool:
    """Whether a module is installed, as against a script, a notebook or a file beside them."""
    module = sys.modules.get(module_name or "")
    if module is None or module_name == "__main__":
        return False
    file = getattr(module, "__file__", None)
    return not file or file.startswith(_LIBRARIES) or "-packages" in file


def _digest_of_data(value: Any) -> str:
    import joblib

    try:
        return joblib.hash(value)
    except Exception:  # it cannot be pickled, so it can only be known as the same object
        return repr(value)
