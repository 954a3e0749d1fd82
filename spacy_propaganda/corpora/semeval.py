"""SemEval-2021 Task 6: a JSON list of {"id", "text", "labels"}.

Labels are technique names in subtask 1 and {"start", "end", "technique"} in subtask 2.
Task inputs have no "labels", and submissions need no "text".
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO

from ..errors import InputError
from ..metrics import Annotation, merge_overlapping
from ..techniques import TECHNIQUES
from .files import read_file
from .texts import AnnotatedText, parse_label, parse_offsets

_WHERE = object()  # a key that no file can hold
_STRING_BRACE_OR_NEWLINE = re.compile(r'"(?:\\.|[^"\\])*"|[{}\n]')


@dataclass(frozen=True)
class Meme(AnnotatedText):
    """Subtask 1 labels have no offsets: their annotations cover the whole text."""

    has_offsets: bool = True


def read_memes(path: Path, texts: Mapping[str, str] | None = None) -> list[Meme]:
    """Read a gold, input or submission file of either subtask.

    Given `texts` by id, other ids are refused and offsets are checked against those texts.
    """
    entries = _load_json(path)
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise InputError(f'{path}, line 1: expected a list of {{"id", "text", "labels"}} objects.')
    memes: dict[str, Meme] = {}
    for entry in entries:
        meme = _parse_meme(entry, texts)
        if memes.setdefault(meme.id, meme) is not meme:
            raise InputError(f"{entry[_WHERE]}: id {meme.id!r} occurs twice.")
    return list(memes.values())


def write_techniques(target: Path | TextIO, memes: Iterable[AnnotatedText]) -> None:
    """Write a subtask 1 submission."""
    entries = [
        {"id": meme.id, "labels": sorted({a.label for a in meme.annotations or ()})}
        for meme in memes
    ]
    _write_json(target, entries)


def write_spans(target: Path | TextIO, memes: Iterable[AnnotatedText]) -> None:
    """Write a subtask 2 submission, merged so that it cannot inflate the official score."""
    entries = []
    for meme in memes:
        labels = [
            {"start": start, "end": end, "technique": label, "text_fragment": meme.text[start:end]}
            for start, end, label in merge_overlapping(meme.annotations or ())
        ]
        entries.append({"id": meme.id, "text": meme.text, "labels": labels})
    _write_json(target, entries)


def _parse_meme(entry: dict[Any, Any], texts: Mapping[str, str] | None) -> Meme:
    where, text, labels = entry[_WHERE], entry.get("text"), entry.get("labels")
    if not isinstance(entry.get("id"), str | int) or (text is None and labels is None):
        raise InputError(f'{where}: an entry needs an "id", and "text" or "labels".')
    if not isinstance(text, str | None) or not isinstance(labels, list | None):
        raise InputError(f'{where}: "text" must be a string and "labels" a list.')
    meme_id = str(entry["id"]).strip()
    if texts is not None:
        if meme_id not in texts:
            raise InputError(f"{where}: there is no text with id {meme_id!r}.")
        text = texts[meme_id] or text
    if labels is None:
        return Meme(meme_id, text or "")
    annotations = [_parse_annotation(label, text, where) for label in labels]
    return Meme(meme_id, text or "", annotations, all(isinstance(label, dict) for label in labels))


def _parse_annotation(label: object, text: str | None, where: str) -> Annotation:
    if not isinstance(label, dict):
        return Annotation(0, len(text or ""), parse_label(label, TECHNIQUES, where))
    where = label[_WHERE]
    if not label.keys() >= {"start", "end", "technique"}:
        raise InputError(f'{where}: a span needs "start", "end" and "technique".')
    # "text_fragment" is ignored: it is sometimes wrong, and the official scorer uses the offsets.
    start, end = parse_offsets(label["start"], label["end"], text, where)
    return Annotation(start, end, parse_label(label["technique"], TECHNIQUES, where))


def _load_json(path: Path) -> object:
    """Parse the file, noting in each object the line where it starts."""
    source = read_file(path).text()
    lines = _object_lines(source)
    try:
        return json.loads(
            source, object_hook=lambda fields: {**fields, _WHERE: f"{path}, line {next(lines)}"}
        )
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: not valid JSON ({error.msg}).") from None


def _object_lines(source: str) -> Iterator[int]:
    """Yield each object's first line as it closes, the order in which `json` builds them."""
    line, open_objects = 1, []
    for match in _STRING_BRACE_OR_NEWLINE.finditer(source):
        if match[0] == "\n":
            line += 1
        elif match[0] == "{":
            open_objects.append(line)
        elif match[0] == "}":
            yield open_objects.pop()


def _write_json(target: Path | TextIO, entries: object) -> None:
    source = json.dumps(entries, indent=2) + "\n"
    if isinstance(target, Path):
        target.write_text(source, encoding="utf-8")
    else:
        target.write(source)
