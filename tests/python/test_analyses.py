import io
import urllib.request
from fractions import Fraction
from xml.etree import ElementTree

import PIL.Image
import pytest

import hashlife
from hashlife import InputError, Pattern


def test_period(root, glider, gun):
    ship = glider.period()
    assert (ship.period, ship.displacement, ship.speed, ship.name) == (4, (1, 1), "c/4 diagonal", "glider")
    assert (ship.apgcode, ship.mod, ship.heat, ship.volatility) == ("xq4_153", 2, 4, None)
    pulsar = hashlife.load(root / "patterns/oscillators/pulsar.rle").period(expect=3)
    assert (pulsar.period, pulsar.kind, pulsar.rotor, pulsar.stator) == (3, "oscillator", 64, 24)
    assert glider.period(expect=3) is None
    assert gun.period(limit=100) is None


def test_settle(acorn):
    end = Pattern("b2o$2o$bo!").settle()
    assert (end.lifespan, end.population, end.census["xq4_153"]) == (1103, 116, 6)
    assert end.census.most_common(1) == [("xs4_33", 8)]
    assert hashlife.common_name("xs4_33") == "block"
    assert acorn.settle(limit=100) is None


def test_series(gun):
    assert [sample.generation for sample in gun.series(70, every=30)] == [0, 30, 60, 70]
    growth = gun.with_comments("#N <a & b>").series(10**12, log=True)
    assert growth[-1].population == 166_666_666_713
    assert growth.exponent == pytest.approx(1, abs=0.01)
    assert "<a & b>" in "".join(ElementTree.fromstring(growth.svg).itertext())
    with pytest.raises(InputError):
        gun.series(10**12)


def test_verify(gun):
    assert gun.verify(100)
    wrong = gun.verify(100, against=gun.advance(100) | hashlife.from_cells([(-50, 3)]))
    assert not wrong
    assert wrong.mismatch == (100, (-50, 3), 0, 1)
    assert gun.verify(10**12, spot=True, samples=3).coverage.samples == 3
    with pytest.raises(InputError, match="spot"):
        gun.verify(10**12)


def test_find_and_replace(glider):
    block, tub = Pattern("2o$2o!"), Pattern("bo$obo$bo!")
    turned = glider.rotate(90).at_origin().shift(40, 0)
    field = glider | turned | block.shift(0, 30)
    assert list(field.find(glider)) == [(0, 0, "identity", 0)]
    assert {match[:3] for match in field.find(glider, any_orientation=True)} == {
        (0, 0, "identity"),
        (40, 0, "rotate 90"),
    }
    assert not field.find(tub)
    assert field.replace(block, tub) == glider | turned | tub.shift(0, 30)
    assert field.replace(glider, None, any_orientation=True) == block.shift(0, 30)


def test_find_move(acorn):
    target = acorn.flip("diagonal").shift(10**30, -4)
    assert acorn.find_move(target) is None
    assert acorn.find_move(target, any_orientation=True)(acorn) == target
    assert acorn.find_move(acorn).shift == (0, 0)


def test_metafy(glider):
    tiled = glider.metafy(Pattern(), Pattern("o!"), side=8, area=(0, 0, 3, 3))
    assert tiled.demetafy(Pattern(), Pattern("o!"), side=8) == glider
    assert set(tiled) == {(8 * x, 8 * y) for x, y in glider}


def test_pictures(glider, gun, tmp_path):
    glider.render(window=(0, 0, 3, 3), zoom=1).save(tmp_path / "glider.png")
    with PIL.Image.open(tmp_path / "glider.png") as image:
        assert {(x, y) for x in range(3) for y in range(3) if image.getpixel((x, y)) != image.getpixel((0, 0))} == set(
            glider
        )
    assert gun.render(size=(30, 20), zoom=Fraction(1, 4)).window[2:] == (120, 80)
    assert PIL.Image.open(io.BytesIO(glider.animate(4, follow=True).data)).n_frames == 4
    assert glider.to_text().split() == ["▀▄", "▀▀▀"]
    for pattern in (gun.advance(10**40), Pattern()):
        assert PIL.Image.open(io.BytesIO(pattern._repr_png_())).format == "PNG"
    with pytest.raises(InputError, match="zoom"):
        gun.render(zoom=0.3)


def test_bench(root):
    path = root / "patterns/methuselahs/acorn.rle"
    assert "plain" in str(hashlife.bench([path], generations=10, contenders=["hashlife", "plain"], repeat=1))
    with pytest.raises(InputError, match="nobody"):
        hashlife.bench([path], contenders=["nobody"])


def test_view(glider, drifting):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with hashlife.view(hashlife.load(drifting), open_browser=False) as viewer:
        assert viewer.address.startswith("http://127.0.0.1:")
        with direct.open(viewer.address) as page:
            assert b"<canvas" in page.read()
    with pytest.raises(hashlife.Error, match="memory"):
        hashlife.view(glider, open_browser=False, memory="1M")


def test_when_agrees_with_stepping(glider):
    line = (20, -50, 1, 100)
    touching = [time for time in range(200) if glider.advance(time).crop(line)]
    seen = []
    events = glider.when(touches=line, found=seen.append)
    assert seen == [events.generation] == touching[:1]
    assert events.pattern == glider.advance(touching[0])
    assert glider.when(touches=(-20, -50, 1, 100)) is None
    assert hashlife.Pattern("3o!").when(touches=(0, 0, 1, 1), events=3).bits(1) == "10101"
    halted = hashlife.Pattern("3o$bo!").when(repeats=True)
    assert (halted.generation, halted.period) == (9, 2)
    with pytest.raises(hashlife.InputError, match="one condition"):
        glider.when(touches=line, repeats=True)
