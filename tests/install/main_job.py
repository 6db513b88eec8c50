"""Run by .ci/check-installs with an installed module, away from the checkout."""

import sys
from pathlib import Path

import hashlife

pattern, prefix = sys.argv[1:]
package = Path(hashlife.__file__).parent
assert package.is_relative_to(prefix), package
assert (package / "py.typed").exists()
assert (package / "_core.pyi").exists()
assert hashlife.load(pattern).advance(10**12).population == 166_666_666_713
assert hashlife.Pattern("2o!", rule="B2-a/S12").period().period == 1
