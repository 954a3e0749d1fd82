"""Serve a JSON API, and a page to try it."""

import signal
import time
from argparse import SUPPRESS, ArgumentParser, Namespace

from .destination import tell
from .model import add_model_arguments, load_model

_SETTINGS = {
    "host": (str, "ADDRESS", "default: 127.0.0.1, which only this machine can reach"),
    "port": (int, "N", "default: 8000; 0 picks a free one"),
    "max_bytes": (int, "N", "the largest request; default: 1000000"),
    "queue_size": (int, "N", "how many requests may wait; default: 64"),
}


def add_arguments(parser: ArgumentParser) -> None:
    for name, (kind, metavar, meaning) in _SETTINGS.items():
        option = f"--{name.replace('_', '-')}"
        parser.add_argument(option, type=kind, metavar=metavar, default=SUPPRESS, help=meaning)
    parser.add_argument(
        "--threshold",
        type=float,
        metavar="VALUE",
        help="the lowest score to report, where the slider starts; default: the fitted thresholds",
    )
    add_model_arguments(parser)


def run(options: Namespace) -> None:
    from ..server import serve

    nlp = load_model(options, "propaganda_spancat", threshold=options.threshold)
    settings = {name: value for name, value in vars(options).items() if name in _SETTINGS}
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # also finishes open requests
    with serve(nlp, **settings) as url:
        tell("serving", f"{url} (Ctrl+C stops it)")
        while True:
            time.sleep(3600)
