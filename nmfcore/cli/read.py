"""`nmfcore read`."""

import argparse
import json

from nmfcore.cli.inputs import add_input_options, load_corpus


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_options(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object a document")


def run(arguments: argparse.Namespace) -> None:
    for document in load_corpus(arguments).values():
        if arguments.json:
            print(json.dumps(document.as_dict()))
            continue
        print(f"{document.id}  {document.title}".rstrip())
        for number, sentence in enumerate(document.sentences, 1):
            print(f"{number:4}  {sentence}")
        for number, reference in enumerate(document.references, 1):
            print(f"Reference {number}: {' '.join(reference.split())}")
        for output in document.outputs:
            chosen = [document.sentences[index] for index in output.indices or ()]
            print(f"System {output.system}: {' '.join(chosen or output.sentences)}")
        print()
