"""The records of an unfinished run, kept in FILE.partial so that the run can resume."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain
from pathlib import Path

from filelock import FileLock, Timeout

from ...errors import InputError
from ..records import Record, Text
from ..writing import refuse_existing, write_records


class Journal:
    """The records are the only account of progress, so no crash can make two accounts differ."""

    def __init__(self, output: Path, force: bool) -> None:
        self._output, self._force = output, force
        self._target = output.resolve()
        self._folder = self._target.with_name(f"{self._target.name}.partial")
        self._records, self._fingerprints, self._converted, self._lock = (
            self._folder / name for name in ("records.jsonl", "run.txt", "converted", "lock")
        )
        self.resumed = 0

    @contextmanager
    def held(self) -> Iterator[None]:
        refuse_existing(self._output, self._force)
        with ExitStack() as stack:
            with self._writing():
                self._folder.mkdir(exist_ok=True)
                try:
                    stack.enter_context(FileLock(self._lock, blocking=False))
                except Timeout:
                    raise InputError(f"{self._output}: another run is writing it.") from None
            try:
                yield
            finally:
                self._converted.unlink(missing_ok=True)
                if not self._has_records():
                    stack.close()
                    self._remove()

    def resume(
        self, batches: Iterator[list[Text]], inputs: str, model: str
    ) -> Iterator[list[Text]]:
        """Take the fingerprints of the inputs and the model, and return the batches still to do."""
        now = {"the input": inputs, "the model or a threshold": model}
        before = self._fingerprints.read_text().split() if self._fingerprints.exists() else []
        changed = [what for what, fingerprint in now.items() if fingerprint not in before]
        if changed and self._has_records() and not self._force:
            raise InputError(
                f"{self._output}: {' and '.join(changed)} changed since the unfinished run. "
                "Change it back to resume, or add --force to start again."
            )
        if changed or not self._records.exists():
            with self._writing():
                self._records.write_bytes(b"")
                self._fingerprints.write_text(f"{inputs} {model}")
        with self._records.open("r+b") as stream:
            complete = 0
            for batch in batches:
                if not all(_is_record_of(stream.readline(), text) for text in batch):
                    batches = chain([batch], batches)
                    break
                complete = stream.tell()
                self.resumed += len(batch)
            # Half a batch is done again, since scores may depend a little on their batch.
            stream.truncate(complete)
        return batches

    def append(self, records: Iterable[Record]) -> None:
        with self._writing(), self._records.open("a", encoding="ascii", newline="\n") as stream:
            stream.writelines(f"{json.dumps(record)}\n" for record in records)

    def finish(self, format_name: str) -> None:
        finished = self._records if format_name == "jsonl" else self._converted
        with self._writing():
            if format_name != "jsonl":
                with self._records.open("rb") as lines:
                    write_records(map(json.loads, lines), finished, format_name)
            with finished.open("ab") as stream:
                os.fsync(stream.fileno())
            refuse_existing(self._output, self._force)  # it may have appeared meanwhile
            finished.replace(self._target)
            self._records.unlink(missing_ok=True)

    def _has_records(self) -> bool:
        return self._records.exists() and self._records.stat().st_size > 0

    def _remove(self) -> None:
        with suppress(OSError):  # the folder stays if it holds something else
            for path in (self._records, self._fingerprints, self._lock):
                path.unlink(missing_ok=True)
            self._folder.rmdir()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            advice = " Run the same command again to resume." if self._has_records() else ""
            reason = error.strerror or error
            raise InputError(f"{self._output}: cannot be written ({reason}).{advice}") from None


def _is_record_of(line: bytes, text: Text) -> bool:
    try:
        record = json.loads(line)
    except ValueError:
        return False
    return line.endswith(b"\n") and (record["id"], record["text"]) == (text.id, text.text)
