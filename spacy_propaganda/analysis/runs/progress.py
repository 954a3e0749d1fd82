"""The progress bar."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator

from tqdm import tqdm

from ..inputs import Inputs
from ..records import Record, Text

_LAYOUT = "{percentage:3.0f}%|{bar}| {desc} [{elapsed}, {remaining} left]"


def run_with_progress(
    run: Callable[[Iterable[list[Text]]], Iterator[list[Record]]],
    batches: Iterable[list[Text]],
    inputs: Inputs,
    shown: bool,
    start: float = 0,
) -> Iterator[list[Record]]:
    """Progress is measured in bytes of input, since counting texts would mean parsing twice."""
    positions: deque[float] = deque()  # a cluster reads ahead of what is done

    def noting_positions() -> Iterator[list[Text]]:
        for batch in batches:
            positions.append(inputs.done)
            yield batch

    texts, words, started = 0, 0, time.perf_counter()
    with tqdm(
        total=inputs.size, initial=start, bar_format=_LAYOUT, smoothing=0, disable=not shown
    ) as bar:
        for records in run(noting_positions()):
            texts += len(records)
            words += sum(len(record["text"].split()) for record in records)
            rate = words / (time.perf_counter() - started)
            bar.set_description_str(f"{texts:,} texts, {rate:,.0f} words/s", refresh=False)
            bar.update(positions.popleft() - bar.n)
            yield records
        bar.update(inputs.size - bar.n)
