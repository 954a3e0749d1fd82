import shutil
from pathlib import Path

import srsly

from spacy_propaganda.papers.page import write_page

ROOT = Path(__file__).parents[2]


def test_the_page_holds_the_saved_figures(tmp_path):
    page = Path(shutil.copy(ROOT / "docs/papers.md", tmp_path))
    write_page(ROOT / "metrics/papers", page)
    assert page.read_text("utf8") == (ROOT / "docs/papers.md").read_text("utf8")
    assert (tmp_path / "curves.png").stat().st_size


def test_the_findings_follow_the_figures(tmp_path):
    page = Path(shutil.copy(ROOT / "docs/papers.md", tmp_path))
    metrics = shutil.copytree(ROOT / "metrics/papers", tmp_path / "metrics")

    def change(system, **changes):
        path = metrics / f"small/{system}.json"
        srsly.write_json(path, srsly.read_json(path) | changes)

    for system, scores in {
        "single": (0, 0.1, 0.3, 0.4),
        "sequential-ptc": (0, 0.3, 0.4, 0.4),
        "parallel-ptc": (0, 0.1, 0.4, 0.5),
        "sequential-credibility": (0, 0, 0, 0),
        "parallel-credibility": (0, 0, 0, 0),
    }.items():
        change(system, curve=[{"dev": score, "test": score} for score in scores])
    change("bagging", test=srsly.read_json(metrics / "small/fragments.json")["test"])
    write_page(metrics, page)
    text = page.read_text("utf8")
    assert "| `sequential-ptc` | small | +0.200 | +0.000 | yes | yes |" in text
    assert "| `parallel-ptc` | small | +0.000 | +0.100 | no | no |" in text
    assert "| no | no |" in text.split("<!-- bagging -->")[1]
