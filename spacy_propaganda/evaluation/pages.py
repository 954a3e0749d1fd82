"""Put measured figures into the docs, so that nobody copies them by hand."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def fill_block(page: Path, name: str, content: str) -> None:
    """Replace what stands between <!-- name --> and <!-- /name -->."""
    opening, closing = f"<!-- {name} -->", f"<!-- /{name} -->"
    text, found = re.subn(
        f"{opening}.*?{closing}",
        lambda _: f"{opening}\n{content}\n{closing}",
        page.read_text("utf8"),
        flags=re.DOTALL,
    )
    if not found:
        raise ValueError(f"{page} has no {opening} block.")
    page.write_text(text, "utf8")
