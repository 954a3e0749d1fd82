"""PTC, SemEval-2020 Task 11: articles in `article<id>.txt`, labels in tab-separated rows.

id  technique  start  end    technique classification (TC) and labelled spans (FLC)
id  ?          start  end    the TC template
id  start      end           span identification (SI)
"""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TextIO

from ..errors import InputError
from ..metrics import Annotation, merge_overlapping, to_ptc
from ..techniques import PTC_TECHNIQUES
from .files import File, read_file, read_files
from .texts import AnnotatedText, parse_label, parse_offsets

TEMPLATE_LABEL = "?"
SI_LABEL = ""


def read_articles(source: Path, pattern: str = "article*.txt") -> list[AnnotatedText]:
    """Read the unlabelled articles in a folder or an archive."""
    files = read_files(source, pattern)
    if not files:
        raise InputError(f"{source}: holds no {pattern}.")
    # Two articles start with a byte order mark, and the gold offsets count it.
    return [AnnotatedText(f.path.stem.removeprefix("article"), f.text("utf-8")) for f in files]


def read_labels(path: Path, texts: Mapping[str, str] | None = None) -> dict[str, list[Annotation]]:
    """Read a gold, template or submission file into each article's rows, in the file's order.

    Given `texts` by id, other ids are refused and offsets are checked against those texts.
    """
    return _parse_labels(read_file(path), texts)


def read_split(source: Path, split: str, labels: Path | None = None) -> list[AnnotatedText]:
    """Read "train" or "dev" from either release, packed or not.

    A `labels` file replaces the release's own. With neither, the articles are unannotated.
    """
    articles = read_articles(source, f"{split}-articles/article*.txt")
    if converted := next((article for article in articles if "\r\n" in article.text), None):
        raise InputError(
            f"{source}: article{converted.id}.txt has Windows line endings, which move its "
            "offsets. Unpack the archive again."
        )
    names = f"{split}-task2-TC.labels", f"{split}-task-flc-tc.labels"
    files = [read_file(labels)] if labels else read_files(source, *names)
    if not files:
        return articles
    rows = _parse_labels(files[0], {article.id: article.text for article in articles})
    if any(row.label not in PTC_TECHNIQUES for article in rows.values() for row in article):
        raise InputError(f"{files[0].path}: every row of gold labels must name a technique.")
    return [AnnotatedText(a.id, a.text, rows.get(a.id, [])) for a in articles]


def write_labels(target: Path | TextIO, labels: Mapping[str, Sequence[Annotation]]) -> None:
    """Write a TC submission: the rows as given, with PTC's names."""
    _write_rows(
        target,
        ((key, a.label, a.start, a.end) for key, rows in labels.items() for a in to_ptc(rows)),
    )


def write_labelled_spans(target: Path | TextIO, labels: Mapping[str, Sequence[Annotation]]) -> None:
    """Write an FLC submission, in which spans of one class may not overlap."""
    write_labels(target, {key: merge_overlapping(to_ptc(rows)) for key, rows in labels.items()})


def write_spans(target: Path | TextIO, labels: Mapping[str, Sequence[Annotation]]) -> None:
    """Write an SI submission, in which no spans may overlap."""
    _write_rows(
        target,
        (
            (key, span.start, span.end)
            for key, rows in labels.items()
            for span in merge_overlapping(a._replace(label=SI_LABEL) for a in to_ptc(rows))
        ),
    )


def _parse_labels(file: File, texts: Mapping[str, str] | None) -> dict[str, list[Annotation]]:
    labels: dict[str, list[Annotation]] = {}
    width = None
    for number, line in enumerate(file.text().splitlines(), start=1):
        # Spreadsheets quote the labels that hold a comma.
        fields = [field.strip('"') for field in line.split()]
        if not fields:
            continue
        where = f"{file.path}, line {number}"
        width = width or len(fields)
        if width not in (3, 4) or len(fields) != width:
            raise InputError(
                f"{where}: expected the tab-separated columns id, technique, start, end "
                f"(or id, start, end in every row), but found {line[:80]!r}."
            )
        article_id = fields[0].removeprefix("article")
        if texts is not None and article_id not in texts:
            raise InputError(f"{where}: there is no article with id {article_id!r}.")
        text = None if texts is None else texts[article_id]
        start, end = parse_offsets(fields[-2], fields[-1], text, where)
        known = (*PTC_TECHNIQUES, TEMPLATE_LABEL)
        label = parse_label(fields[1], known, where) if width == 4 else SI_LABEL
        labels.setdefault(article_id, []).append(Annotation(start, end, label))
    return labels


def _write_rows(target: Path | TextIO, rows: Iterable[tuple[object, ...]]) -> None:
    lines = ("\t".join(map(str, row)) + "\n" for row in rows)
    if isinstance(target, Path):
        target.write_text("".join(lines), encoding="utf-8", newline="\n")
    else:
        target.writelines(lines)
