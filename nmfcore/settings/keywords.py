"""Shows the settings as a function's own keywords, to editors, notebooks and `help`."""

import inspect
import textwrap
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar

from nmfcore.settings.declared import SETTINGS
from nmfcore.settings.kinds import Choice, Setting

P = ParamSpec("P")
T = TypeVar("T")


def takes_settings(
    _like: Callable[P, Any],
) -> Callable[[Callable[..., T]], Callable[Concatenate[Any, P], T]]:
    """Spell out a function's `**settings`. Type checkers take the keywords from `_like`."""

    def spell_out(function: Any) -> Any:
        signature = inspect.signature(function)
        *own, _ = signature.parameters.values()
        added = [each for each in SETTINGS.values() if each.name not in signature.parameters]
        keyword = inspect.Parameter.KEYWORD_ONLY
        own += [inspect.Parameter(each.name, keyword, default=each.default) for each in added]
        function.__signature__ = signature.replace(parameters=own)
        entries = "\n".join(map(_entry, added))
        function.__doc__ = inspect.cleandoc(function.__doc__ or "").replace("**settings", entries)
        return function

    return spell_out


def _entry(setting: Setting) -> str:
    kind = setting.kind
    values = f"{{{', '.join(kind.choices)}}}, " if isinstance(kind, Choice) else ""
    unset = f" None means: {setting.unset}." if setting.unset else ""
    text = textwrap.indent(textwrap.fill(f"{setting.help}.{unset}", 84), "    ")
    return f"{setting.name} : {values}default {setting.default!r}\n{text}"
