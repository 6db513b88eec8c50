# The native module is private to the package, which gives every call its types.
from typing import Any

def __getattr__(name: str) -> Any: ...
