"""Parquet."""

from pathlib import Path

from ...extras import require
from .rows import Reading, Row, Rows, plain


def read_parquet(path: Path, reading: Reading) -> Rows:
    parquet = require("pyarrow.parquet", "files")
    # By default a row group is read whole, and a file is often a single one.
    with parquet.ParquetFile(path, buffer_size=1 << 20, pre_buffer=False) as file:
        total = file.metadata.num_rows
        batches = file.iter_batches(batch_size=256, use_threads=False)
        for number, row in enumerate((r for batch in batches for r in batch.to_pylist()), start=1):
            yield Row(f"{path}, row {number}", plain(row), number / total)
