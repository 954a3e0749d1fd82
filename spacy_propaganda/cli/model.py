"""The options that choose a pipeline, and loading it."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from spacy.language import Language

    from ..analysis.runs import Model


def add_model_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-m", "--model", default="trf", help="trf (default), sm, an installed package or a folder"
    )
    parser.add_argument("--threads", type=_thread_count, metavar="N", help="CPU threads to use")
    parser.add_argument("--device", help="such as cpu or cuda")


def choose_model(options: Namespace, **settings: Any) -> "Model":
    from ..analysis.runs import Model

    return Model(options.model, threads=options.threads, device=options.device, **settings)


def load_model(options: Namespace, component: str, **settings: Any) -> "Language":
    return choose_model(options, **settings).load(component)


def _thread_count(value: str) -> int:
    if not value.isdecimal() or int(value) < 1:
        raise ArgumentTypeError(f"{value!r} is not a whole number above 0")
    return int(value)
