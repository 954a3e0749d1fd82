"""Reading back the records that `analyze` wrote."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast

from ..errors import InputError
from .reading.rows import blaming
from .records import Record, ScoredSpan
from .tables import Reading, scan_rows

_FIELDS = {
    "id": str,
    "text": str,
    "spans": list,
    "credibility": (int, float, type(None)),
    "english": bool,
    "meta": dict,
}
_ADVICE = "Write them with: spacy-propaganda analyze INPUT --output results.jsonl"


def read_records(path: str | Path) -> Iterator[Record]:
    """Stream the records of a Parquet file or, under any other name, of JSON Lines."""
    path = Path(path)
    suffix = path.suffix.lower()
    if suffix in (".csv", ".tsv", ".xlsx", ".spacy", ".html", ".htm", ".docx", ".pdf"):
        raise InputError(f"{path}: results are read from JSON Lines or Parquet. {_ADVICE}")
    for row in scan_rows(path, Reading(), suffix if suffix in (".parquet", ".json") else ".jsonl"):
        if isinstance(row, InputError):
            raise row
        fields: dict[str, Any] = {"english": True, "meta": {}, **row.fields}
        if isinstance(fields["meta"], str):  # as Parquet holds it
            with blaming(row.where):
                fields["meta"] = json.loads(fields["meta"])
        for name, kind in _FIELDS.items():
            if not isinstance(fields.get(name, ...), kind):  # type: ignore[arg-type]
                raise InputError(f'{row.where}: not results: no valid "{name}". {_ADVICE}')
        if not all(map(_is_span, fields["spans"])):
            raise InputError(f"{row.where}: a span needs {', '.join(ScoredSpan.__annotations__)}.")
        yield cast(Record, {name: fields[name] for name in _FIELDS})


def _is_span(span: object) -> bool:
    return isinstance(span, dict) and span.keys() >= ScoredSpan.__required_keys__
