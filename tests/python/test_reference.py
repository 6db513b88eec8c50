"""What is written about the module and the command stays true to them."""

import ast
import doctest
import graphlib
import inspect
import re
import subprocess
from pathlib import Path

import hashlife
from hashlife import _core


def output(*words):
    return subprocess.run(words, capture_output=True, text=True, check=True).stdout


def public(names):
    return {name for name in names if not name.startswith("_")}


def commands():
    listed = output("hashlife", "--help").split("Run:\n")[1].split("\nFILE")[0]
    names = re.findall(r"^  (\w+)", listed, re.MULTILINE)
    assert "run" in names
    helps = {name: output("hashlife", name, "--help") for name in names}
    return {name: set(re.findall(r"(?:^  |,)(--[\w-]+)", text, re.MULTILINE)) for name, text in helps.items()}


def test_the_package_calls_only_what_the_native_module_has():
    text = "".join(path.read_text() for path in Path(hashlife.__file__).parent.glob("*.py"))
    used = set(re.findall(r"\b_core\.(\w+)(?:\.(\w+))?", text))
    assert ("Pattern", "advance") in used
    assert [(name, part) for name, part in used if not hasattr(getattr(_core, name), part or "__doc__")] == []


def test_no_modules_import_each_other_in_a_circle():
    def imported(path):
        lines = [node for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.ImportFrom)]
        return {line.module or name.name for line in lines if line.level for name in line.names}

    graph = {path.stem: imported(path) for path in Path(hashlife.__file__).parent.glob("*.py")}
    graph["results"].remove("pattern")  # only for its annotations
    assert "handle" in graph["cells"]
    graphlib.TopologicalSorter(graph).prepare()


def test_everything_has_a_docstring():
    things = [getattr(hashlife, name) for name in hashlife.__all__]
    classes = list(filter(inspect.isclass, things))
    members = [getattr(owner, name) for owner in classes for name in public(dir(owner))]
    described = classes + [
        thing for thing in things + members if inspect.isfunction(thing) or isinstance(thing, property)
    ]
    assert [thing for thing in described if not thing.__doc__] == []


def test_one_version():
    assert output("hashlife", "--version") == f"hashlife {hashlife.__version__}\n"


def test_the_manual_has_every_option():
    sections = output("hashlife", "manual").replace("\\-", "-").split('.SS "hashlife ')[1:]
    described = {re.match(r"\w+", text)[0]: {"--help", *re.findall(r"\\fB(--[\w-]+)", text)} for text in sections}
    assert described == commands()


def test_bash_completes_every_option():
    def offers(*words):
        script = """source <(hashlife completion bash)
            COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
            _hashlife && echo "${COMPREPLY[@]}\""""
        return set(output("bash", "-c", script, "bash", "hashlife", *words).split())

    assert offers("se") == {"series", "settle"}
    assert offers("run", "--gens", "-") == set()
    for name, options in commands().items():
        assert offers(name, "--") == options


def test_the_examples_in_the_manual(root, monkeypatch):
    monkeypatch.chdir(root)
    results = [doctest.testfile(str(page), module_relative=False) for page in (root / "docs").glob("*.md")]
    failed, tried = map(sum, zip(*results, strict=True))
    assert tried > 0
    assert failed == 0
