"""Name the technique of each fragment in a PTC template."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from .articles import check_articles
from .destination import add_output_arguments, open_output
from .model import add_model_arguments, load_model


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "articles", type=Path, metavar="ARTICLES", help="a folder or archive of article<id>.txt"
    )
    parser.add_argument(
        "template", type=Path, metavar="TEMPLATE", help="tab-separated rows: id, ?, start, end"
    )
    add_output_arguments(parser)
    add_model_arguments(parser)


def run(options: Namespace) -> None:
    from ..analysis.templates import fill_template, read_template
    from ..corpora.ptc import write_labels

    template = read_template(options.articles, options.template)
    check_articles(template.articles)
    with open_output(options.output, options.force) as stream:
        for article_id, row in fill_template(template, load_model(options, "fragment_textcat")):
            write_labels(stream, {article_id: [row]})
