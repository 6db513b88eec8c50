import copy
import doctest
import io
import pickle
import random
from collections import Counter

import numpy
import pytest

import hashlife
from hashlife import InputError, Pattern, PatternWarning, Rule


def random_cells(seed):
    chance = random.Random(seed)
    return {(chance.randrange(-12, 12), chance.randrange(-12, 12)) for _ in range(200)}


def step(cells):
    near = Counter((x + dx, y + dy) for x, y in cells for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy)
    return {cell for cell, number in near.items() if number == 3 or (number == 2 and cell in cells)}


def test_the_main_job(root, gun, command):
    result = gun.advance(10**12)
    assert (result.population, result.generation) == (166_666_666_713, 10**12)
    assert result.digest == command("run", root / "patterns/guns/gosper-gun.rle", "--gens", "1e12")["digest"]
    assert gun.generation == 0


def test_the_module_docstring():
    assert doctest.testmod(hashlife) == (0, 4)


@pytest.mark.parametrize("engine", ["auto", "hashlife", "stream", "plain"])
def test_steps_agree_with_sets(engine):
    cells = random_cells(1)
    pattern = hashlife.from_cells(cells, universe=hashlife.Universe(engine=engine))
    for _ in range(25):
        cells = step(cells)
    assert set(pattern.advance(25)) == cells


def test_the_stream_engine_is_used_when_named(glider):
    universe = hashlife.Universe(engine="stream")
    assert glider.in_universe(universe).advance(4096) == glider.shift(1024, 1024)
    assert universe.stats().stream_leaps > 0


@pytest.mark.parametrize("far", [2**63 - 1, 2**63, 2**64 + 1, 3**200, pytest.param(7**2000, id="vast")])
def test_integers_of_any_size(glider, far):
    assert glider.advance(4 * far).bounds == (far, far, 3, 3)
    assert glider.shift(-far, far).cells()[:1] == [(1 - far, far)]
    assert hashlife.filled((-far, 0, far, far)).population == far * far


def test_counts_are_never_rounded(glider):
    assert {glider.advance(count).generation for count in (1e12, "1e12", numpy.int64(10**12))} == {10**12}
    for count in (1e23, 1.5, float("nan"), float("inf"), -1, "12abc", 10**5000):
        with pytest.raises(InputError):
            glider.advance(count)
    with pytest.raises(TypeError, match="generations"):
        glider.advance(None)
    assert glider.advance(5).advance_to(8).generation == 8
    with pytest.raises(InputError, match="5 or more"):
        glider.advance(5).advance_to(4)


def test_set_operations_across_universes():
    a, b = random_cells(2), random_cells(3)
    p, q = hashlife.from_cells(a), hashlife.from_cells(b, universe=hashlife.Universe())
    assert [set(p | q), set(p & q), set(p ^ q), set(p - q)] == [a | b, a & b, a ^ b, a - b]
    with pytest.raises(InputError, match="different rules"):
        p | q.with_rule("B36/S23")
    with pytest.raises(TypeError):
        p | a


def test_indexing():
    cells = random_cells(4)
    pattern = hashlife.from_cells(cells)
    assert set(pattern[-5:3, 2:]) == {(x, y) for x, y in cells if -5 <= x < 3 and y >= 2}
    assert set(pattern[:, -1]) == {(x, y) for x, y in cells if y == -1}
    assert pattern[:, :] == pattern[-(10**9000) : 10**9000, :] == pattern
    assert not pattern[3:1, :]
    assert not Pattern()[:, :]
    assert pattern.erase((0, -20, 20, 40)) == pattern[:0, :]
    assert all(pattern[x, 0] == ((x, 0) in pattern) == ((x, 0) in cells) for x in range(-13, 13))
    with pytest.raises(InputError, match="step"):
        pattern[::2, :]
    with pytest.raises(TypeError):
        pattern["3"]


def test_moves():
    cell = hashlife.from_cells([(1, 2)])
    assert [cell.rotate(turn).cells()[0] for turn in (0, 90, 180, -90)] == [(1, 2), (-2, 1), (-1, -2), (2, -1)]
    axes = "x", "y", "diagonal", "antidiagonal"
    assert [cell.flip(axis).cells()[0] for axis in axes] == [(-1, 2), (1, -2), (2, 1), (-2, -1)]
    assert cell.at_origin().cells() == cell.centred().cells() == [(0, 0)]
    with pytest.warns(PatternWarning, match="evolve differently"):
        cell.with_rule("B2/S34H").rotate(90)
    with pytest.raises(InputError):
        cell.rotate(45)


def test_patterns_are_values(glider):
    elsewhere = glider.in_universe(hashlife.Universe()).advance(4).shift(-1, -1)
    assert len({glider, elsewhere, copy.deepcopy(glider), glider.shift(1, 0)}) == 2
    assert glider != "bo$2bo$3o!"
    for name in ("population", "generation", "other"):
        with pytest.raises(AttributeError):
            setattr(glider, name, 1)
    assert Rule("23/36") == Rule("HighLife") != Rule()
    assert hash(Rule("23/36")) == hash(Rule("HighLife"))


def test_pickles_keep_everything(gun):
    blinker = Pattern("3o!", rule="B36/S23:T30+5,20").shift(100, 0).with_comments("#N café\nmore")
    for pattern in (gun.advance(10**30), blinker, Pattern(), Pattern("o!", rule="B0/S").advance(1)):
        back = pickle.loads(pickle.dumps(pattern))
        assert back == pattern
        assert (back.rule, back.generation, back.comments) == (pattern.rule, pattern.generation, pattern.comments)


def test_a_stored_pickle_stays_readable(root, glider):
    stored = pickle.loads((root / "tests/stored/pattern-1.pickle").read_bytes())
    assert (stored, stored.generation, stored.rule) == (glider.shift(10**20, 10**20), 4 * 10**20, Rule("B36/S23"))


def test_arrays():
    array = numpy.random.default_rng(5).integers(0, 2, (140, 2100))
    pattern = hashlife.from_array(array, origin=(-7, 10**30))
    assert set(pattern) == {(int(x) - 7, int(y) + 10**30) for y, x in numpy.argwhere(array)}
    assert (pattern.to_numpy() == array).all()
    corner = array[:30:2, 40:0:-1].T
    for same in (corner, corner.astype(bool), corner.astype(float), corner.tolist()):
        assert hashlife.from_array(same).to_list((0, 0, 15, 40)) == corner.tolist()
    assert Pattern().to_numpy().shape == (0, 0)
    assert not hashlife.from_array([])
    with pytest.raises(InputError, match="smaller window"):
        hashlife.filled((0, 0, 10**9, 10**9)).to_numpy()


def test_a_board_keeps_its_shape():
    board = hashlife.from_array([[1, 1, 1], [0, 0, 0], [0, 0, 0], [0, 0, 0]], bounded=True)
    assert board.advance().to_list() == [[0, 1, 0], [0, 1, 0], [0, 0, 0], [0, 0, 0]]
    with pytest.raises(InputError, match="does not fit"):
        hashlife.from_array([[1] * 9], rule="B3/S23:T8,8")


@pytest.mark.parametrize("rows", [[[0, 2]], [[0, 256]], [[-1]], [[0.5]], [[float("nan")]], [["1"]], [1, 0], [[[1]]]])
def test_bad_arrays(rows):
    for array in (rows, numpy.array(rows)):
        with pytest.raises(InputError):
            hashlife.from_array(array)


@pytest.mark.parametrize("name", ["a.rle", "b.mc.gz", "c\udcff.lif"])
def test_files(gun, tmp_path, name):
    moved = gun.shift(-40, 7)
    moved.save(tmp_path / name)
    assert hashlife.load(tmp_path / name) == moved
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_open_files(gun):
    stream = io.BytesIO()
    gun.save(stream, "mc")
    stream.seek(0)
    loaded = hashlife.read(stream)
    assert (loaded.pattern, loaded.format) == (gun, "macrocell")
    text = io.StringIO()
    gun.save(text)
    assert hashlife.load(io.StringIO(text.getvalue())) == gun

    class Trickle(io.BytesIO):
        def write(self, data):
            return super().write(data[:7])

    gun.save(narrow := Trickle())
    assert narrow.getvalue().decode() == gun.to_string()
    with pytest.warns(PatternWarning):
        gun.advance(9).to_string("cells")


def test_errors_are_specific(root, gun, tmp_path):
    with pytest.raises(FileNotFoundError):
        hashlife.load(tmp_path / "missing.rle")
    with pytest.raises(InputError, match=r"life106-bad-line\.lif, line \d"):
        hashlife.load(root / "tests/cases/refuse/life106-bad-line.lif")
    with pytest.raises(InputError):
        Pattern(b"\xff\xfd what")
    with pytest.raises(InputError, match="not one of"):
        hashlife.Universe(engine="quick")
    with pytest.raises(hashlife.WriteError):
        gun.save(tmp_path / "no/such/folder.rle")
    gun.save(tmp_path / "kept.rle")
    with pytest.raises(InputError):
        gun.advance(10**15).save(tmp_path / "kept.rle")
    assert [hashlife.load(path) for path in tmp_path.iterdir()] == [gun]


def test_the_memory_cap(glider):
    universe = hashlife.Universe(memory="1M")
    with pytest.raises(hashlife.OutOfMemoryError):
        hashlife.from_array(numpy.random.default_rng(6).integers(0, 2, (4000, 4000), numpy.uint8), universe=universe)
    assert glider.in_universe(universe).advance(400) == glider.shift(100, 100)
    assert universe.stats().peak_memory <= universe.stats().memory_limit == 2**20


def test_cells_outside_the_grid_are_warned_of():
    with pytest.warns(hashlife.PatternWarning, match="outside the grid"):
        hashlife.from_cells([(7, 7)], rule="B3/S23:T10,10")
    with pytest.warns(hashlife.PatternWarning, match="outside the grid"):
        hashlife.from_array([[1, 1, 1]], bounded=True, origin=(0, 0))
