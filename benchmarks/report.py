"""Time the report on synthetic records, and write its table in docs/speed.md.

python benchmarks/report.py    # on an idle Linux machine
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import accumulate
from pathlib import Path

from spacy_propaganda.analysis import Record, ScoredSpan
from spacy_propaganda.evaluation.pages import fill_block, table
from spacy_propaganda.techniques import TECHNIQUES

PAGE = Path("docs/speed.md")
SIZES = (10_000, 100_000)
# getrusage would report this script's own peak, which a child inherits.
COMMAND = (
    "import re, sys; from spacy_propaganda.cli import main; assert main(sys.argv[1:]) == 0\n"
    "print(re.search(r'VmHWM:\\s*(\\d+)', open('/proc/self/status').read())[1])"
)


def synthetic_records(count: int) -> Iterator[Record]:
    """About 300 words and 7 spans each, from 12 outlets over four years."""
    chance = random.Random(0)
    vocabulary = ["".join(chance.choices("aeiounrstlmd", k=5)) for _ in range(5000)]
    zipf = list(accumulate(1 / rank for rank in range(1, len(vocabulary) + 1)))
    for number in range(count):
        words, outlet = chance.randint(50, 550), chance.randint(1, 12)
        text = " ".join(chance.choices(vocabulary, cum_weights=zipf, k=words))
        spans = []
        for label in chance.choices(
            TECHNIQUES,
            cum_weights=zipf[: len(TECHNIQUES)],
            k=chance.randint(0, words * outlet // 140),
        ):
            start = 6 * chance.randrange(words - 12)
            end = start + 6 * chance.choice((1, 2, 3, 12)) - 1
            score = round(chance.uniform(0.3, 1), 4)
            spans.append(
                ScoredSpan(start=start, end=end, label=label, score=score, text=text[start:end])
            )
        published = datetime(2020, 1, 1) + timedelta(days=chance.uniform(0, 1461))
        meta = {"outlet": f"Outlet {outlet}", "published": published.isoformat()}
        yield Record(
            id=str(number), text=text, spans=spans, credibility=0.5, english=True, meta=meta
        )


def measure(count: int) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        results, report = Path(folder, "results.jsonl"), Path(folder, "report.html")
        with results.open("w", encoding="utf8") as stream:
            stream.writelines(f"{json.dumps(record)}\n" for record in synthetic_records(count))
        options = ["--by", "outlet", "--date", "published", "--tables", folder, "-o", str(report)]
        command = [sys.executable, "-c", COMMAND, "report", str(results), *options]
        start = time.perf_counter()
        peak = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
        return [
            f"{count:,}",
            f"{results.stat().st_size / 1e6:,.0f} MB",
            f"{time.perf_counter() - start:.1f} s",
            f"{int(peak) * 1024 / 1e6:,.0f} MB",
            f"{report.stat().st_size / 1e6:.1f} MB",
        ]


def main(sizes: Sequence[int] = SIZES, page: Path = PAGE) -> None:
    header = ["documents", "results file", "whole command", "peak memory", "report file"]
    content = table(header, map(measure, sizes))
    print(content)
    fill_block(page, "report", content)


if __name__ == "__main__":
    main()
