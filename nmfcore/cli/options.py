"""Options that several commands share. Those for settings follow from their declarations."""

import argparse
import sys
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nmfcore.settings import SETTINGS, Setting
from nmfcore.settings.kinds import Choice, Choices, Switch

if TYPE_CHECKING:
    from nmfcore.plugins import Plugins


def note(message: str) -> None:
    print(message, file=sys.stderr)


def add_plugin_option(parser: argparse.ArgumentParser) -> None:
    purpose = "a Python file of your own methods and metrics; may be repeated"
    parser.add_argument("--plugin", action="append", type=Path, metavar="FILE", help=purpose)


def load_plugins(arguments: argparse.Namespace) -> "Plugins":
    from nmfcore.plugins import Plugins

    return Plugins.of(arguments.plugin or ())


def add_setting_options(parser: argparse.ArgumentParser, without: Collection[str] = ()) -> None:
    """An option for each setting, but for those named in `without`."""
    group = parser.add_argument_group("settings")
    for name, setting in SETTINGS.items():
        if name not in without:
            option = setting.option or "--" + name.replace("_", "-")
            group.add_argument(option, dest=name, **_option_for(setting))


def _option_for(setting: Setting) -> dict[str, Any]:
    kind = setting.kind
    purpose = setting.help[0].lower() + setting.help[1:]
    if isinstance(kind, Switch):
        purpose = f"do not {purpose}" if setting.default else purpose
        return {"action": "store_const", "const": not setting.default, "help": purpose}
    if isinstance(kind, Choices):
        purpose += f": {', '.join(kind.choices)}; may be repeated"
        return {"action": "extend", "type": kind.read, "metavar": "NAME", "help": purpose}
    purpose += f" (default: {setting.unset or setting.default})"
    metavar = "|".join(kind.choices) if isinstance(kind, Choice) else "N"
    return {"type": kind.read, "metavar": metavar, "help": purpose}


def given_settings(arguments: argparse.Namespace) -> dict[str, Any]:
    """The settings that the command line names, as keywords."""
    given = vars(arguments)
    return {name: given[name] for name in SETTINGS if given.get(name) is not None}
