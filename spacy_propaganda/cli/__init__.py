"""The `spacy-propaganda` command. Each subcommand imports what it needs only when it runs."""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Sequence

from ..errors import InputError
from . import analyze, classify, convert, report, score, serve, techniques
from .destination import tell

_COMMANDS = {
    "analyze": analyze,
    "report": report,
    "serve": serve,
    "convert": convert,
    "classify": classify,
    "score": score,
    "techniques": techniques,
}


def main(arguments: Sequence[str] | None = None) -> int:
    parser = ArgumentParser(
        prog="spacy-propaganda", description="Find propaganda techniques in English text."
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, module in _COMMANDS.items():
        module.add_arguments(
            commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        )
    options = parser.parse_args(arguments)
    try:
        return _COMMANDS[options.command].run(options) or 0
    except BrokenPipeError:
        # Python flushes standard output again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    except (InputError, OSError) as error:
        tell("error", error)
        return 1
