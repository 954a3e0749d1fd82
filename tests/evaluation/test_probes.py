from pathlib import Path

import srsly

ASSETS = Path(__file__).parents[2] / "assets"


def plain(text):
    return " ".join(text.casefold().split()).rstrip(".!?")


def test_no_probe_is_a_training_text():
    training = {
        plain(row["text"])
        for folder in ("articles", "examples", "posts", "unlabelled")
        for path in (ASSETS / folder).glob("*.jsonl")
        for row in srsly.read_jsonl(path)
    }
    probes = [row["text"] for row in srsly.read_jsonl(ASSETS / "probes/neutral.jsonl")] + [
        row["template"].replace("{}", side)
        for row in srsly.read_jsonl(ASSETS / "probes/swaps.jsonl")
        for side in row["sides"]
    ]
    assert training and probes
    assert training.isdisjoint(map(plain, probes))
