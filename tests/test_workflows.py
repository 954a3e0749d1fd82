import os
import re
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import version
from pathlib import Path

import srsly

ROOT = Path(__file__).parent.parent
OFFLINE = {"HF_HUB_OFFLINE": "1", "PIP_NO_INDEX": "1"}


def test_smoke_goes_from_the_sample_to_a_package_that_loads(tmp_path):
    shutil.copy(ROOT / "project.yml", tmp_path)
    for folder in ("assets", "configs", "scripts"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    environment = os.environ | OFFLINE
    command = [
        sys.executable,
        "-m",
        "spacy",
        "project",
        "run",
        "smoke",
        ".",
        "--vars.name",
        "en_mine",
    ]
    subprocess.run(command, cwd=tmp_path, env=environment, check=True)
    assert "interval" in srsly.read_json(tmp_path / "smoke/metrics.json")["meme_spans"]

    [wheel] = (tmp_path / "smoke/packages").glob("en_mine-*.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    [metadata] = (tmp_path / "site").glob("*.dist-info/METADATA")
    assert re.findall(r"Requires-Dist: en.propaganda.trf(.*)", metadata.read_text("utf8")) == [
        f">={version('en_propaganda_trf')}"
    ]
    shutil.rmtree(tmp_path / "smoke")  # the package must hold all of its weights
    code = (
        "import spacy; nlp = spacy.load('en_mine'); assert nlp('Vote now.').cats;"
        "assert nlp.get_pipe('transformer').trunk.encoder.has_input_ranges"
    )
    environment["PYTHONPATH"] = str(tmp_path / "site")
    subprocess.run([sys.executable, "-c", code], env=environment, check=True)


def test_every_workflow_step_names_files_that_exist():
    project = srsly.read_yaml(ROOT / "project.yml")
    lines = " ".join(line for command in project["commands"] for line in command["script"])
    named = set(re.findall(r"\b(?:scripts|configs)/\S+", lines))
    assert named == {
        path.relative_to(ROOT).as_posix()
        for pattern in ("scripts/*.py", "configs/**/*.cfg")
        for path in ROOT.glob(pattern)
    }
