"""Measure speed, memory and the cost of int8, and write the tables of docs/speed.md.

python benchmarks/speed.py    # after `spacy project run convert`, on an idle machine
"""

import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import spacy
import torch
from baselines import stock_config, stock_pipeline, transformers_loop
from spacy.language import Language
from spacy.training.initialize import init_nlp
from spacy.training.loop import create_train_batches, train_while_improving
from spacy.util import registry, resolve_dot_names
from thinc.api import Config

import spacy_propaganda
from en_propaganda_trf import PIPELINES
from spacy_propaganda.corpora.gold import read_docs
from spacy_propaganda.evaluation.figures import measure_memes, measure_news
from spacy_propaganda.evaluation.pages import fill_block, table
from spacy_propaganda.trunk.runtime import signed_products_saturate, usable_cores

CORPUS = Path("corpus")
PAGE = Path("docs/speed.md")
MODELS = ("trf", "sm")
SAMPLE = 8
Row = list[str]


def texts_of(name: str) -> list[str]:
    return [doc.text for doc in read_docs(CORPUS / f"{name}.spacy", spacy.blank("en").vocab)]


def words_in(texts: Sequence[str]) -> int:
    return sum(len(text.split()) for text in texts)


def seconds(work: Callable[[], Any]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def python(*arguments: Any) -> str:
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def throughput(stock: Language) -> Iterator[Row]:
    """Each system sees each input once, so that no cache has met it.

    The baselines read an even sample of it: they would need minutes for what takes `sm` seconds.
    """
    posts = texts_of("memes-train") + texts_of("posts")
    speeches = sorted(Path("downloads/speeches").glob("*"))[30 : 30 + 2 * SAMPLE]
    inputs = {
        "news articles, `nlp.pipe`": texts_of("webis-validation")[::2],
        "speeches, `nlp.pipe`": [path.read_text("utf8") for path in speeches],
        "short posts, `nlp.pipe`": posts[::4] + posts[1::4] + posts[2::4],
        "short posts, one `nlp(text)` each": posts[3::4],
    }
    pipelines = [stock, *map(spacy_propaganda.load, MODELS)]
    loop = transformers_loop()

    def rate(nlp: Language | None, texts: Sequence[str], each: bool) -> float:
        if nlp:
            work: Any = map(nlp, texts) if each else nlp.pipe(texts)
        else:
            work = map(loop, [[text] for text in texts] if each else [texts])
        return words_in(texts) / seconds(partial(deque, work, 0))

    for nlp in (*pipelines, None):
        rate(nlp, texts_of("memes-dev"), False)
    for title, texts in inputs.items():
        if not texts:
            continue  # the speeches are optional
        each = "each" in title
        base, plain = (rate(nlp, texts[::SAMPLE], each) for nlp in (stock, None))
        rates = [plain, *(rate(nlp, texts, each) for nlp in pipelines[1:])]
        cells = (f"{own:,.0f} ({own / base:.1f}×)" for own in rates)
        yield [title, f"{words_in(texts):,}", f"{base:,.0f}", *cells]


def start_up(stock_path: Path) -> Row:
    def best(name: Any) -> float:
        code = f"import spacy; spacy.load({str(name)!r})('Vote for us now.')"
        return min(seconds(partial(python, "-c", code)) for _ in range(3))

    base = best(stock_path)
    ours = (best(PIPELINES[name]) for name in MODELS)
    return [
        f"process start to first result (stock: {base:.1f} s)",
        *(f"{spent:.1f} s ({spent / base:.2f} of stock's)" for spent in ours),
    ]


def command_line(scratch: Path) -> Row:
    texts = texts_of("webis-train")[:120]
    folder = scratch / "articles"
    folder.mkdir()
    for number, text in enumerate(texts):
        (folder / f"{number}.txt").write_text(text, "utf8")
    code = (
        "import sys, pathlib, spacy_propaganda\n"
        "texts = [p.read_text('utf8') for p in pathlib.Path(sys.argv[2]).iterdir()]\n"
        "for doc in spacy_propaganda.load(sys.argv[1]).pipe(texts): pass"
    )
    ratios = (
        seconds(partial(python, "-c", code, name, folder))
        / seconds(partial(python, "-m", "spacy_propaganda.cli", "analyze", folder, "--model", name))
        for name in MODELS
    )
    return [f"CLI on {len(texts)} files, against `nlp.pipe`", *(f"{r:.2f}×" for r in ratios)]


def long_document(scratch: Path) -> Iterator[Row]:
    path = scratch / "long.txt"
    path.write_text("\n\n".join(texts_of("webis-train"))[:1_100_000], "utf8")
    code = (
        "import sys, re, time, spacy_propaganda\n"
        "nlp = spacy_propaganda.load(sys.argv[1])\n"
        "text = open(sys.argv[2], encoding='utf8').read()\n"
        "nlp('Warm up.')\n"
        "for part in text[:100_000], text[100_000:]:\n"
        "    start = time.perf_counter(); nlp(part)\n"
        "    print((time.perf_counter() - start) / len(part.split()))\n"
        # getrusage would report this script's own peak, which a child inherits.
        "print(re.search(r'VmHWM:\\s*(\\d+)', open('/proc/self/status').read())[1])"
    )
    results = [list(map(float, python("-c", code, name, path).split())) for name in MODELS]
    yield [
        "time per word at 1,000,000 characters, against 100,000",
        *(f"{long / short:.2f}×" for short, long, _ in results),
    ]
    yield ["peak memory at 1,000,000 characters", *(f"{r[2] * 1024 / 1e9:.2f} GB" for r in results)]


def training_rate(config: Config, steps: int) -> float:
    """Words a second in spaCy's own training loop, after a first step to warm up."""
    nlp = init_nlp(config)
    filled = nlp.config.interpolate()
    settings = registry.resolve(filled["training"])
    [corpus] = resolve_dot_names(filled, [settings["train_corpus"]])
    progress = train_while_improving(
        nlp,
        settings["optimizer"],
        create_train_batches(nlp, corpus, settings["batcher"], settings["max_epochs"]),
        lambda: (0.0, {}),
        dropout=settings["dropout"],
        accumulate_gradient=settings["accumulate_gradient"],
        eval_frequency=1_000_000,
        patience=0,
        max_steps=0,
        exclude=[],
        annotating_components=[],
        before_update=None,
    )
    next(progress)
    start = time.perf_counter()
    words = words_in([eg.text for batch, *_ in islice(progress, steps) for eg in batch])
    return words / (time.perf_counter() - start)


def training() -> Row:
    stock = stock_config()
    stock["paths"].update(dict.fromkeys(("train", "dev"), str(CORPUS / "memes-train.spacy")))
    names = ("news", "outlets", "examples", "posts", "articles")
    others = {f"corpora.train.corpora.{name}.share": 0 for name in names}
    base = training_rate(stock, 4)
    ours = training_rate(spacy.util.load_config("configs/joint.cfg", overrides=others), 40)
    title = f"`spacy train` on the memes (stock: {base:,.0f} words/s)"
    return [title, f"{ours:,.0f} words/s ({ours / base:.1f}×)", ""]


def int8_cost() -> Iterator[Row]:
    columns = []
    for name in MODELS:
        for runtime in ("float32", "int8"):
            nlp = spacy.load(
                PIPELINES[name], config={"components.transformer.model.runtime": runtime}
            )
            figures = measure_memes(nlp, read_docs(CORPUS / "memes-validation.spacy", nlp.vocab))
            figures |= measure_news(nlp, read_docs(CORPUS / "ptc-validation.spacy", nlp.vocab))
            columns.append({key: value["f"] for key, value in figures.items() if "f" in value})
    for key in columns[0]:
        pairs = (columns[:2], columns[2:])
        cells = (f"{a[key]:.3f} → {b[key]:.3f} ({b[key] - a[key]:+z.3f})" for a, b in pairs)
        yield [key.replace("_", " "), *cells]


def show(name: str, header: Row, rows: Sequence[Row]) -> None:
    cpu = torch.cpu.get_capabilities()
    features = [key for key in ("avx2", "avx512_vnni", "avx512_bf16", "amx_int8") if cpu.get(key)]
    cores = "1 core" if usable_cores() == 1 else f"{usable_cores()} cores"
    hardware = ", ".join([f"On {cores} of {cpu['cpu_name']}", *features])
    content = f"{hardware}:\n\n{table(header, rows)}"
    print(content, end="\n\n", flush=True)
    fill_block(PAGE, name, content)


def main(parts: Sequence[str]) -> None:
    models = [f"`{name}`" for name in MODELS]
    if "throughput" in parts:
        header = ["input", "words", "stock spaCy", "`transformers` loop", *models]
        block = "throughput-without-vnni" if signed_products_saturate() else "throughput"
        show(block, header, list(throughput(stock_pipeline())))
    if "costs" in parts:
        with tempfile.TemporaryDirectory() as folder:
            scratch = Path(folder)
            stock_pipeline().to_disk(scratch / "stock")
            rows = [start_up(scratch / "stock"), command_line(scratch)]
        show("costs", ["", *models], [*rows, training()])
    if "long" in parts:
        with tempfile.TemporaryDirectory() as folder:
            show("long", ["", *models], list(long_document(Path(folder))))
    if "int8" in parts:
        show("int8", ["validation F1, float32 → int8", *models], list(int8_cost()))


if __name__ == "__main__":
    main(sys.argv[1:] or ["throughput", "costs", "long", "int8"])
