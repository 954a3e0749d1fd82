"""Run a function as a workflow step."""

import sys
from collections.abc import Callable

import typer

from ..errors import InputError


def run(step: Callable[..., None]) -> None:
    """Its parameters become the arguments, and a fault in the user's files one line."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(step)
    try:
        app()
    except (InputError, OSError) as error:
        sys.exit(f"error: {error}")
