"""A row per record, as Parquet."""

import json
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from ...extras import require
from ..records import Record

_GROUP_ROWS = 2000


def write_parquet(records: Iterable[Record], path: Path) -> None:
    arrow, parquet = require("pyarrow", "files"), require("pyarrow.parquet", "files")
    string, offset, score = arrow.string(), arrow.int32(), arrow.float64()
    span = {"start": offset, "end": offset, "label": string, "score": score, "text": string}
    schema = arrow.schema(
        {
            "id": string,
            "text": string,
            "spans": arrow.list_(arrow.struct(span)),
            "credibility": score,
            "english": arrow.bool_(),
            "meta": string,  # JSON, since its keys and types may differ from row to row
        }
    )
    rows = ({**record, "meta": json.dumps(record["meta"])} for record in records)
    with parquet.ParquetWriter(path, schema, compression="zstd") as writer:
        while group := list(islice(rows, _GROUP_ROWS)):
            writer.write_table(arrow.Table.from_pylist(group, schema))
