import re
import shutil
import subprocess
import sys
from pathlib import Path

import spacy
import srsly
import torch

from spacy_propaganda.labels.converting import convert_labels

ROOT = Path(__file__).parent.parent.parent


def test_a_new_label_leaves_the_others_as_they_were(tiny_path):
    nlp = spacy.load(tiny_path)
    spancat = nlp.get_pipe("propaganda_spancat")
    doc = nlp.get_pipe("transformer")(nlp.make_doc("Those vile traitors must go."))

    @torch.no_grad()
    def probabilities():
        return spancat.probabilities(doc, spancat.states_of(doc))

    before = probabilities()
    assert (spancat.add_label("Sarcasm"), spancat.add_label("Sarcasm")) == (1, 0)
    after = probabilities()
    torch.testing.assert_close(after[:, :20], before)
    assert after[:, 20].max() < 0.01


def test_the_workflow_teaches_sm_a_new_technique_and_keeps_the_old(tmp_path):
    shutil.copy(ROOT / "project.yml", tmp_path)
    for folder in ("assets", "configs", "scripts"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    neutral = [row["text"] for row in srsly.read_jsonl(ROOT / "assets/examples/neutral.jsonl")]
    cues = ["Oh sure", "Yeah right", "As if"]
    rows = [
        {"text": f"{cue}. {text}", "label": [[0, len(cue), "Sarcasm"]]}
        for cue, text in zip(cues * 20, neutral, strict=False)
    ]
    srsly.write_jsonl(
        tmp_path / "own.jsonl", rows + [{"text": t, "label": []} for t in neutral[60:80]]
    )
    convert_labels([tmp_path / "own.jsonl"], tmp_path / "corpus/own")
    command = "-m spacy project run finetune . --vars.model sm --vars.finetune_steps 50"
    output = subprocess.check_output([sys.executable, *command.split()], cwd=tmp_path, text=True)
    before, after = map(float, re.findall(r"Sarcasm, F1 \| (\S+) \| (\S+)", output)[0])
    assert before == 0 and after > 0.8
    doc = spacy.load(tmp_path / "training/own/model")("Oh sure. These treasonous vermin hate us.")
    assert {"Sarcasm", "Name calling/Labeling"} <= {span.label_ for span in doc.spans["sc"]}
