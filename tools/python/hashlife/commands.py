"""`view` and `bench`, which need processes of their own and so run the `hashlife` command that came with the module."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import weakref
from collections.abc import Iterable
from contextlib import ExitStack
from typing import Any

from . import _core
from .errors import Error, InputError
from .pattern import Pattern
from .universe import memory_size
from .values import Count, Path, count, seconds

_BAD_INPUT = 2


def _command() -> str:
    folders = [sysconfig.get_path("scripts"), *os.get_exec_path(), sysconfig.get_path("scripts", "posix_user")]
    found = shutil.which("hashlife", path=os.pathsep.join(folders))
    if found is None:
        raise Error("the hashlife command is neither beside this Python nor on PATH")
    return found


def _failure(status: int, errors: bytes) -> Error:
    message = errors.decode(errors="replace").strip().removeprefix("hashlife: ")
    return (InputError if status == _BAD_INPUT else Error)(message or f"the command ended with status {status}")


class Viewer:
    """A running viewer. It stops at `close`, at the end of a `with` block, or when Python exits."""

    def __init__(self, address: str, resources: ExitStack) -> None:
        self.address = address  #: open this in a browser on the same machine
        self._stop = weakref.finalize(view, resources.close)  # not with this object, which a caller may not keep

    def close(self) -> None:
        """Stop serving the page. Edits that were not downloaded go to a file, whose name is printed."""
        self._stop()

    def __enter__(self) -> Viewer:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Viewer at {self.address}>"


def _stop_viewer(server: subprocess.Popen[bytes]) -> None:
    """Its last words say where any edits were saved."""
    server.terminate()
    sys.stderr.write(server.communicate()[1].decode(errors="replace"))


def view(pattern: Pattern, *, port: int = 0, open_browser: bool = True, memory: int | str | None = None) -> Viewer:
    """Explore a pattern in the browser, as `hashlife view` does. It is served on 127.0.0.1; this does not wait."""
    options = ["--json", "--quiet", f"--port={count(port, 'port', 0, 65535)}"]
    options += [] if open_browser else ["--no-open"]
    options += [] if memory is None else [f"--memory={memory_size(memory)}"]
    with ExitStack() as resources:
        folder = resources.enter_context(tempfile.TemporaryDirectory())
        path = os.path.join(folder, "pattern.mc")
        with open(path, "wb") as file:
            pattern._call(_core.Pattern.write, file.write, "mc")
        if definition := pattern.rule._native.definition():  # which Macrocell cannot carry
            with open(os.path.join(folder, "given.rule"), "wb") as file:
                file.write(definition)
            options += [f"--rule={file.name}"]
        # In a session of its own, so that Ctrl-C at Python's prompt leaves it running.
        server = subprocess.Popen(
            [_command(), "view", path, *options], stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True
        )
        resources.enter_context(server)
        resources.callback(server.terminate)
        line = server.stdout.readline() if server.stdout else b""
        if not line:
            errors = server.communicate()[1]
            raise _failure(server.returncode, errors)
        resources.callback(_stop_viewer, server)
        viewer = Viewer(json.loads(line)["address"], resources.pop_all())
    return viewer  # noqa: RET504 (mypy takes an ExitStack to swallow errors)


def bench(
    files: Iterable[Path] = (),
    *,
    generations: Count | None = None,
    contenders: Iterable[str] = (),
    repeat: int = 3,
    time_limit: float = 120,
) -> dict[str, Any]:
    """Race contenders on pattern files, or on a built-in set, and return the JSON of `hashlife bench`."""
    options = ["--json", "--quiet", f"--repeat={count(repeat, 'repeat', 1)}"]
    options += [f"--time-limit={seconds(time_limit, 'time_limit')}"]
    options += [] if generations is None else [f"--gens={count(generations, 'generations')}"]
    options += [f"--contenders={names}"] if (names := ",".join(contenders)) else []
    race = subprocess.run(
        [_command(), "bench", *options, *(os.path.abspath(file) for file in files)], capture_output=True, check=False
    )
    if race.returncode not in (0, 1):  # 1 is a race whose contenders disagree, as the JSON says
        raise _failure(race.returncode, race.stderr)
    return dict(json.loads(race.stdout))
