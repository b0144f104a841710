"""The few lines of Python that give a summary again."""

import json
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from nmfcore.document import Document
from nmfcore.methods import MethodLike, method_of
from nmfcore.plugins import Plugin, Plugins
from nmfcore.settings import Settings
from nmfcore.support.functions import code_of, is_ours, name_of, traits_of
from nmfcore.support.validation import check_choice


def file_stem(document: Document) -> str:
    """The id as part of a file name, on any system."""
    return re.sub(r"[^\w-]+", "-", document.id).strip("-")[:80] or "document"


def document_file_name(document: Document) -> str:
    return f"{file_stem(document)}-document.json"


def document_file(document: Document) -> bytes:
    """The document exactly as it was read, with its references and outside systems' summaries."""
    return json.dumps(document.as_dict(), ensure_ascii=False, indent=1).encode()


def reproduction(
    document: Document,
    settings: Settings,
    method: MethodLike = "average",
    plugins: Plugin | Iterable[Plugin] = (),
) -> str:
    """Write a script that prints a method's summary of a document.

    The script reads the Document download from its folder, since its reader may not have the
    source, or may have pasted the text or added references. It holds no code of a plug-in: it names
    the plug-in's file, which must lie in the same folder.

    Parameters
    ----------
    document : Document
    settings : Settings
    method : str or callable, default "average"
        A method's or a system's name, or a function.
    plugins : paths or functions, optional
        Those of the analysis, if `method` is the name of one of theirs.

    Returns
    -------
    str
    """
    loaded = Plugins.of(plugins)
    if isinstance(method, str):
        known = loaded.methods_with(output.system for output in document.outputs)
        method = known[check_choice("the method", method, known)]
    chosen = method_of(method)
    keywords = {"models": settings.models, "seed": settings.seed} | settings.non_default()
    arguments = {name: repr(value) for name, value in keywords.items()}
    arguments["method"] = repr(chosen.name)

    own: dict[str, Callable[..., Any]] = {}
    if chosen.kind != "system" and not is_ours(chosen.function):
        own["method"] = chosen.function
    if settings.metric.function and not is_ours(settings.metric.function):
        own["best_metric"] = settings.metric.function
    notes = []
    for argument, function in own.items():
        if not _plugin_file(function):
            arguments[argument] = re.sub(r"\W|^lambda$", "_", name_of(function))
            notes.append(f"# First define your function {arguments[argument]}.\n")
    if own:  # a plug-in's method may call another by name
        others = [each.function for each in loaded.own_methods]
        if files := sorted(set(filter(None, map(_plugin_file, [*own.values(), *others])))):
            arguments["plugins"] = repr(files)
            notes.append("# The plug-in files must be in this folder too.\n")
    name = arguments.pop("method")
    return f"""\
import json
import nmfcore

{"".join(notes)}with open({document_file_name(document)!r}, encoding="utf-8") as file:
    document = nmfcore.Document.from_dict(json.load(file))
analysis = nmfcore.analyze(document, {", ".join(map("=".join, arguments.items()))})
summary = analysis.summary({name})
print(summary.text, summary.rouge, sep="\\n")
"""


def _plugin_file(function: Any) -> str | None:
    """The name of the file that `plugins=` would find a function in, without its folder."""
    code = code_of(function)
    if not (code and traits_of(function)) or function.__module__ == "__main__":
        return None
    return Path(code.co_filename).name if code.co_filename.endswith(".py") else None
