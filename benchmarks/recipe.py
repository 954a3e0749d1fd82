"""What each part of the recipe is worth on validation data: the last table of docs/results.md.

python benchmarks/recipe.py    # after `spacy project run release`; finished variants are kept
"""

import subprocess
import sys
from pathlib import Path

import spacy
import srsly

from en_propaganda_trf import PIPELINES
from spacy_propaganda.corpora.gold import read_docs
from spacy_propaganda.decoding import Decoder, Growth
from spacy_propaganda.evaluation.figures import measure_memes, measure_news
from spacy_propaganda.evaluation.pages import fill_block, table
from spacy_propaganda.evaluation.probes import false_alarms, read_probes, swap_effects

WORK = Path("training/recipe")
PROBES = Path("assets/probes")
# Parts are taken away from a short MiniLM run, which is cheap enough to repeat.
SHORT_RUN = """
    --components.transformer.model.name sentence-transformers/all-MiniLM-L6-v2
    --components.transformer.model.adapter_rank 0 --training.optimizer.learn_rate 0.0002
    --training.max_steps 600 --training.eval_frequency 600 --corpora.dev.limit 2
"""
COLUMNS = {
    "meme_spans": "memes, spans",
    "meme_labels": "memes, texts",
    "news_classification": "PTC, fragments",
    "news_identification": "PTC, identification",
    "news_spans": "PTC, labelled",
}


def run_once(output: Path, command: str) -> Path:
    if not output.exists():
        subprocess.run([sys.executable, *command.split()], check=True)
    return output


def fitted(name: str, trained: Path | str) -> Path:
    return run_once(WORK / name / "model", f"scripts/fit.py {trained} corpus {WORK / name}/model")


def short_run(name: str, overrides: str = "") -> Path:
    command = f"-m spacy train configs/joint.cfg -o {WORK / name} {SHORT_RUN} {overrides}"
    return fitted(name, run_once(WORK / name / "model-last", command))


def row(title: str, name: str, model: Path, *, plain_decoding: bool = False) -> list[str]:
    saved = WORK / f"{name}.json"
    if not saved.exists():
        nlp = spacy.load(model)
        if plain_decoding:
            plain = Growth(extend=0.5, cross=0.5, snap=1.0)
            vars(nlp.get_pipe("propaganda_spancat")).update(threshold=0.5)
            nlp.get_pipe("propaganda_spancat").decoder = Decoder(phrases=plain, clauses=plain)  # type: ignore[attr-defined]
        figures = measure_memes(nlp, read_docs("corpus/memes-validation.spacy", nlp.vocab))
        figures |= measure_news(nlp, read_docs("corpus/ptc-validation.spacy", nlp.vocab))
        cells = [f"{figures[key]['f']:.3f}" for key in COLUMNS]
        cells.append(f"{false_alarms(nlp, read_probes(PROBES, 'neutral', 'steer'))['flagged']:.1%}")
        cells.append(f"{swap_effects(nlp, read_probes(PROBES, 'swaps', 'steer'))['changed']:.1%}")
        WORK.mkdir(parents=True, exist_ok=True)
        srsly.write_json(saved, cells)
    print(title, *srsly.read_json(saved), flush=True)
    return [title, *srsly.read_json(saved)]


def main() -> None:
    sides, examples = (
        "--components.transformer.model.hide_sides",
        "--corpora.train.corpora.examples",
    )
    rows = [
        row("`trf`", "trf", PIPELINES["trf"]),
        row(
            "&emsp;decoding not fitted: peaks above 0.5",
            "plain",
            PIPELINES["trf"],
            plain_decoding=True,
        ),
        row("&emsp;no weight averaging", "last", fitted("last", "training/trf/model-last")),
        row("&emsp;no distillation: what `all` trains", "joint", Path("training/model")),
        row("`sm`", "sm", PIPELINES["sm"]),
        row("MiniLM, 600 steps, no distillation", "short", short_run("short")),
        row("&emsp;sides not hidden", "sides", short_run("sides", f"{sides} false")),
        row("&emsp;no model-labelled examples", "bare", short_run("bare", f"{examples}.share 0")),
    ]
    header = ["", *COLUMNS.values(), "neutral flagged", "swaps changed"]
    fill_block(Path("docs/results.md"), "recipe", table(header, rows))


if __name__ == "__main__":
    main()
