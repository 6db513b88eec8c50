"""The rows of a batch, and the file of JSON lines that they share with the command."""

from __future__ import annotations

import json
import os
from collections import Counter
from typing import Any

from . import _core
from .errors import InputError, WriteError
from .files import replacing
from .values import Path

#: A row as it is saved: numbers are decimal strings, and `key` says which job, item and content it answers.
Record = dict[str, Any]

_TEXT_COLUMNS = {"rule", "digest", "kind", "speed", "apgcode", "name"}


def row_of(record: Record, columns: list[str], has_census: bool) -> dict[str, Any]:
    row = {"item": record["item"]}
    for column in columns:
        value = record.get(column)
        row[column] = value if value is None or column in _TEXT_COLUMNS else _core.parse_integer(value)
    if has_census:
        row["census"] = Counter({apgcode: int(number) for apgcode, number in record.get("census", {}).items()})
    return {**row, "notes": record.get("notes", []), "error": record.get("error")}


class RowFile:
    """Rows are added as they finish, so a kill loses none, and are put in order at the end."""

    def __init__(self, path: Path, job_key: str, keys: list[str]) -> None:
        if os.fsdecode(path).lower().endswith((".gz", ".csv")):
            raise InputError(f"{path}: the rows are saved as plain JSON lines, so give a name such as rows.jsonl")
        self._path = path
        self._keys = keys
        self.saved: dict[str, Record] = {}
        self._others: list[Record] = []  # of items that are no longer listed
        if os.path.exists(path):
            self._resume(job_key.rsplit("-", 2)[0])
        self.tidy()

    def _resume(self, job: str) -> None:
        listed = {key.rpartition("-")[0] for key in self._keys}
        with open(self._path, "rb") as file:
            for number, line in enumerate(file, 1):
                if not line.endswith(b"\n") and (number > 1 or line.startswith(b'{"item":')):
                    break  # a kill cut it short
                try:
                    record = json.loads(line)
                    is_ours = record["key"].startswith(job)
                except (ValueError, LookupError, TypeError, AttributeError):
                    is_ours = False
                if not is_ours:
                    raise InputError(f"{self._path}, line {number}: this is no JSON row of a batch with these settings")
                if record["key"].rpartition("-")[0] in listed:
                    self.saved[record["key"]] = record
                else:
                    self._others.append(record)

    def add(self, record: Record) -> None:
        self.saved[record["key"]] = record
        try:
            with open(self._path, "ab") as file:
                file.write(_line(record))
        except OSError as cause:
            raise WriteError(f"cannot write to {self._path}: {cause.strerror}") from cause

    def tidy(self) -> None:
        with replacing(self._path) as write:
            write(b"".join(map(_line, self._others + [self.saved[key] for key in self._keys if key in self.saved])))


def _line(record: Record) -> bytes:
    return json.dumps(record, separators=(",", ":"), ensure_ascii=False).encode() + b"\n"
