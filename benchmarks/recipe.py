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
COLUMNS = {
    "meme_spans": "memes, spans",
    "meme_labels": "memes, texts",
    "news_classification": "PTC, fragments",
    "news_identification": "PTC, identification",
    "news_spans": "PTC, labelled",
}


def fitted(name: str, trained: Path) -> Path:
    output = WORK / name / "model"
    if not output.exists():
        subprocess.run([sys.executable, "scripts/fit.py", trained, "corpus", output], check=True)
    return output


def row(title: str, name: str, model: Path, *, plain_decoding: bool = False) -> list[str]:
    saved = WORK / f"{name}.json"
    if not saved.exists():
        nlp = spacy.load(model if model in PIPELINES.values() else fitted(name, model))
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
    rows = [
        row("`trf`", "trf", PIPELINES["trf"]),
        row(
            "&emsp;decoding not fitted: peaks above 0.5",
            "plain",
            PIPELINES["trf"],
            plain_decoding=True,
        ),
        row("&emsp;no last weight averaging", "last", Path("training/trf/model-last")),
        row("&emsp;no posts or passages", "distilled", Path("training/distilled-trf/model")),
        row("&emsp;&emsp;and no distillation", "base", Path("training/base/model-last")),
        row("`sm`", "sm", PIPELINES["sm"]),
    ]
    header = ["", *COLUMNS.values(), "neutral flagged", "swaps changed"]
    fill_block(Path("docs/results.md"), "recipe", table(header, rows))


if __name__ == "__main__":
    main()
