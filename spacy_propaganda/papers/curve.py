"""A training logger that also records a learning curve."""

from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

import srsly
from spacy.language import Language
from spacy.training.loggers import console_logger_v3

from ..training.readers import whole_documents

CURVE_FILE = "curve.json"


def curve_logger(report_on: Path, score: str) -> Callable[..., Any]:
    """At each evaluation, `score` on dev and on `report_on`. Training never sees the latter."""

    def set_up(nlp: Language, stdout: IO[str], stderr: IO[str]) -> Any:
        log, finish = console_logger_v3(progress_bar="train")(nlp, stdout, stderr)
        curve = []

        def log_and_record(info: dict[str, Any] | None) -> None:
            log(info)
            if info and "output_path" in info:
                reported = nlp.evaluate(whole_documents([report_on], None)(nlp))
                curve.append({"dev": info["other_scores"][score], "test": reported[score]})
                srsly.write_json(Path(info["output_path"]).with_name(CURVE_FILE), curve)

        return log_and_record, finish

    return set_up
