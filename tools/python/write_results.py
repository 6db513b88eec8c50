"""Writes the package's `results.py` from the library's descriptions: `write_results.py MODULE OUTPUT`."""

import importlib.util
import sys
from pathlib import Path

HEAD = '''"""The fields of each result. This file is written by the build."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from .rule import Rule
from .saved import Pickled, Saved
from .values import Orientation, Point, Rect

if TYPE_CHECKING:
    import hashlife

    from .pattern import Pattern as Pattern
'''
# In the order of `Description::Form`.
OPENINGS = ("@dataclass(frozen=True)\nclass {}(Pickled):", "class {}(NamedTuple):", "class {}(Saved):")
PROPERTY = '    @property\n    def {0}(self) -> {1}:\n        """{2}."""\n        return self._field("{0}")\n'


def main(module: str, output: str) -> None:
    spec = importlib.util.spec_from_file_location("_core", module)
    assert spec is not None
    native_module = importlib.util.module_from_spec(spec)
    assert spec.loader is not None
    spec.loader.exec_module(native_module)
    descriptions = native_module.descriptions()
    lines = [HEAD]
    for name, meaning, form, fields in descriptions:
        lines += ["", OPENINGS[form].format(name), f'    """{meaning}"""', ""]
        for own, kind, about in fields:
            # The package may have added methods to a result, so one within another is named from there.
            for other, *_ in descriptions:
                kind = kind.replace(f"[{other}]", f"[hashlife.{other}]").replace(f"{other} |", f"hashlife.{other} |")  # noqa: PLW2901
            hidden = " = field(repr=False, compare=False)" if own.startswith("_") else ""
            if own and form == 2:
                lines.append(PROPERTY.format(own, kind, about))
            elif own:
                lines.append(f"    {own}: {kind}{hidden}" + (f"  #: {about}" if about else ""))
    Path(output).write_text("\n".join(lines) + "\n")


main(*sys.argv[1:])
