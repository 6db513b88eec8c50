"""What a reflector, conduit or converter does."""

from __future__ import annotations

from typing import Any, Literal

from . import _core, results
from .pattern import Pattern
from .pictures import Picture, contact_sheet
from .results import CircuitOutput as CircuitOutput
from .values import Count, control, count


class Circuit(results.Circuit):
    """What a reflector, conduit or converter does. It is true if the circuit is restored."""

    def __bool__(self) -> bool:
        return self.restored

    def contact_sheet(self, **style: Any) -> Picture:
        """Its stages side by side. `style` is as for `hashlife.contact_sheet`."""
        return contact_sheet([Pattern(rle, rule=self.rule) for rle in self.stages.values()], list(self.stages), **style)


def measure_circuit(
    circuit: Pattern | str,
    *,
    input: Pattern | str | None = None,
    outputs: Literal["free", "erase", "keep-glider"] | None = None,
    signal: Pattern | str | None = None,
    limit: Count = 10_000,
    repeat_time: bool = True,
    time_limit: float | None = None,
) -> Circuit:
    """The outputs, recovery and repeat time of a circuit that has one input in place.

    input: the input, in the circuit's coordinates, if it is not in place or cannot be told apart.
    outputs: what is done with a Herschel that comes out. By default, the first rule that suits the circuit.
    signal: an active pattern to look for, instead of the Herschel.
    limit: the generations in which one input must be dealt with.
    """
    whole = Pattern(circuit) if isinstance(circuit, str) else circuit
    given = [Pattern(part) if isinstance(part, str) else part for part in (input, signal)]
    natives = [None if part is None else whole._beside(part) for part in given]
    most = count(limit, "limit", 1, 2_000_000)
    return whole._call(_core.measure_circuit, *natives, outputs, most, bool(repeat_time), control(time_limit))
