"""List the 20 techniques and their definitions."""

from argparse import ArgumentParser, Namespace

from ..techniques import DEFINITIONS, TO_PTC
from .destination import open_output


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--ptc", action="store_true", help="also name each one's class in PTC")


def run(options: Namespace) -> None:
    with open_output() as stream:
        for name, definition in DEFINITIONS.items():
            ptc_class = f" (PTC: {TO_PTC.get(name, 'none')})" if options.ptc else ""
            print(f"{name}{ptc_class}\n    {definition}", file=stream)
