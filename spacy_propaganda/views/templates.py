"""The package's HTML templates, with what they all need."""

from jinja2 import Environment, PackageLoader, Template

from ..techniques import DEFINITIONS
from . import CREDIBILITY_CAVEAT
from .display import color_of, printable_line
from .spans import render_spans


def template(path: str) -> Template:
    """`path` is relative to the package."""
    environment = Environment(
        loader=PackageLoader("spacy_propaganda", "."), autoescape=True, trim_blocks=True
    )
    environment.filters.update(color=color_of, printable=printable_line, spans=render_spans)
    environment.globals.update(definitions=DEFINITIONS, caveat=CREDIBILITY_CAVEAT)
    return environment.get_template(path)
