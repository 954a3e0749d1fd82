"""The options that choose a pipeline, and loading it."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import TYPE_CHECKING, Any

import spacy_propaganda

from ..errors import InputError

if TYPE_CHECKING:
    from spacy.language import Language


def add_model_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-m", "--model", default="trf", help="trf (default), sm, an installed package or a folder"
    )
    parser.add_argument("--threads", type=_thread_count, metavar="N", help="CPU threads to use")
    parser.add_argument("--device", help="such as cpu or cuda")


def load_model(options: Namespace, component: str, **settings: Any) -> "Language":
    try:
        nlp = spacy_propaganda.load(
            options.model, threads=options.threads, device=options.device, **settings
        )
    except ValueError as error:
        raise InputError(" ".join(str(error).split())) from None
    if component not in nlp.pipe_names:
        raise InputError(f'{options.model}: this pipeline has no "{component}" component.')
    return nlp


def _thread_count(value: str) -> int:
    if not value.isdecimal() or int(value) < 1:
        raise ArgumentTypeError(f"{value!r} is not a whole number above 0")
    return int(value)
