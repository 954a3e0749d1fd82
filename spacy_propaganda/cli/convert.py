"""Turn your own span or credibility labels into files to fine-tune on."""

from argparse import ArgumentParser, Namespace
from pathlib import Path


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="records, a Prodigy or doccano export, or a table of text, label and source",
    )
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FOLDER")
    parser.add_argument(
        "--all-techniques",
        action="store_true",
        help="the texts were checked for all 20 techniques, not only for those that occur",
    )
    parser.add_argument("--force", action="store_true", help="replace existing files")


def run(options: Namespace) -> None:
    from ..labels.converting import convert_labels

    account = convert_labels(
        options.paths, options.output, all_techniques=options.all_techniques, force=options.force
    )
    print(*account, sep="\n")
