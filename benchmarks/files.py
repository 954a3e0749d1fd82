"""Time every reader and writer, without a model, and write the table into docs/speed.md.

python benchmarks/files.py    # on an idle machine
"""

import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

import docx
import pandas
import typer
from matplotlib import rc_context
from matplotlib.figure import Figure

from spacy_propaganda.analysis import Record, ScoredSpan
from spacy_propaganda.analysis.inputs import Inputs
from spacy_propaganda.analysis.results import read_records
from spacy_propaganda.analysis.writing import FORMATS, write_records
from spacy_propaganda.evaluation.pages import fill_block, table

SENTENCE = "The café owners said that these vile liars had failed the whole town once again."
SENTENCES_PER_POST, SENTENCES_PER_ARTICLE = 2, 40
POSTS_PER_ARTICLE = 250
Task = tuple[str, int, str, Callable[[], object]]  # the step, how many of what, and the work

TABLES: dict[str, Callable[[pandas.DataFrame, Path], object]] = {
    "csv": lambda posts, path: posts.to_csv(path, index=False),
    "tsv": lambda posts, path: posts.to_csv(path, index=False, sep="\t"),
    "xlsx": lambda posts, path: posts.to_excel(path, index=False),
    "json": lambda posts, path: posts.to_json(path, orient="records"),
    "jsonl": lambda posts, path: posts.to_json(path, orient="records", lines=True),
    "parquet": lambda posts, path: posts.to_parquet(path),
}


def save_txt(lines: list[str], path: Path) -> None:
    path.write_text("\n".join(lines), "utf-8")


def save_html(lines: list[str], path: Path) -> None:
    menu = "".join(f'<li><a href="/{number}">Section {number}</a></li>' for number in range(100))
    story = "".join(f"<p>{line}</p>" for line in lines)
    save_txt([f"<html><body><nav>{menu}</nav><article>{story}</article></body></html>"], path)


def save_docx(lines: list[str], path: Path) -> None:
    document = docx.Document()
    for line in lines:
        document.add_paragraph(line)
    document.save(str(path))


def save_pdf(lines: list[str], path: Path) -> None:
    with rc_context({"pdf.fonttype": 42}):
        figure = Figure(figsize=(8, 11))
        figure.text(0, 0, "\n".join(lines))
        figure.savefig(path)


DOCUMENTS = {"txt": save_txt, "html": save_html, "docx": save_docx, "pdf": save_pdf}


def make_record(number: int) -> Record:
    text = f"{' '.join([SENTENCE] * SENTENCES_PER_POST)} {number}"
    start = text.index("vile")
    span = ScoredSpan(start=start, end=start + 4, label="Loaded Language", score=0.9, text="vile")
    meta = {"outlet": f"Outlet {number % 9}", "published": "2016-09-20"}
    return Record(id=str(number), text=text, spans=[span], credibility=0.5, english=True, meta=meta)


def read_all(read: Callable[[Path], Iterable[object]], path: Path, expected: int) -> None:
    assert sum(1 for _ in read(path)) == expected, path


def tasks(folder: Path, posts: int) -> Iterator[Task]:
    records = [make_record(number) for number in range(posts)]
    frame = pandas.DataFrame({"id": r["id"], "text": r["text"], **r["meta"]} for r in records)
    for kind, save_table in TABLES.items():
        save_table(frame, path := folder / f"posts.{kind}")
        yield f"read {kind}", posts, "posts", partial(read_all, Inputs, path, posts)
    articles = max(1, posts // POSTS_PER_ARTICLE)
    lines = [f"{SENTENCE} {number}" for number in range(SENTENCES_PER_ARTICLE)]
    for kind, save in DOCUMENTS.items():
        save(lines, original := folder / f"article.{kind}")
        (path := folder / kind).mkdir()
        for number in range(articles):
            (path / f"{number}.{kind}").write_bytes(original.read_bytes())
        yield f"read {kind}", articles, "articles", partial(read_all, Inputs, path, articles)
    for kind in FORMATS:
        path = folder / f"results.{kind}"
        some = records[: max(1, posts // 10)] if kind == "docbin" else records  # by far the slowest
        yield f"write {kind}", len(some), "posts", partial(write_records, some, path, kind)
        if kind in ("jsonl", "parquet"):
            yield (
                f"read {kind} results",
                posts,
                "posts",
                partial(read_all, read_records, path, posts),
            )


def measure(posts: int) -> dict[str, tuple[int, str, float]]:
    results = {}
    with tempfile.TemporaryDirectory() as folder:
        for step, count, unit, work in tasks(Path(folder), posts):
            started = time.perf_counter()
            work()
            results[step] = count, unit, time.perf_counter() - started
    return results


def main(posts: int = 5000, page: Path = Path("docs/speed.md")) -> None:
    measure(1)  # so that imports are not timed
    usual, tenfold = measure(posts), measure(10 * posts)
    sentences = {"posts": SENTENCES_PER_POST, "articles": SENTENCES_PER_ARTICLE}
    rows = []
    for step, (count, unit, seconds) in usual.items():
        more, _, longer = tenfold[step]
        rate = more * sentences[unit] * len(SENTENCE.split()) / longer
        rows.append([step, f"{count:,} {unit}", f"{seconds:.2f}", f"{longer:.2f}", f"{rate:,.0f}"])
    content = table(["step", "size", "seconds", "at ten times the size", "words/s"], rows)
    print(content)
    fill_block(page, "files", content)


if __name__ == "__main__":
    typer.run(main)
