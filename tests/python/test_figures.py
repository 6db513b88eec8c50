"""Figures, read back by Pillow and an XML parser, and shown by IPython."""

import base64
import io
import subprocess
from xml.etree import ElementTree

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from PIL import Image, ImageSequence
from traitlets.config import Config

import hashlife

GLIDER = "bo$2bo$3o!"
WHITE, BLACK, RED, BLUE = (255, 255, 255), (0, 0, 0), (255, 0, 0), (0, 0, 255)


def image(data):
    return Image.open(io.BytesIO(data))


def pixels(picture):
    return list(image(picture.data).convert("RGB").getdata())


def test_themes_and_overlays():
    blinker = hashlife.Pattern("3o!").shift(0, 1)
    plain = {"window": (0, 0, 3, 3), "zoom": 1, "theme": "light"}
    assert pixels(blinker.render(**plain)) == [WHITE] * 3 + [BLACK] * 3 + [WHITE] * 3
    marked = blinker.render(
        **plain, highlight=blinker[0:1, 1:2], envelope=1, colours={"highlight": "red", "envelope": "#00f"}
    )
    assert pixels(marked) == [WHITE, BLUE, WHITE, RED, BLACK, BLACK, WHITE, BLUE, WHITE]
    ruled = blinker.render(window=(0, 0, 3, 1), zoom=4, theme="light", grid_lines=True, colours={"lines": "red"})
    assert pixels(ruled)[12:24] == [RED, WHITE, WHITE, RED] + [WHITE, WHITE, WHITE, RED] * 2


def test_words_and_arrows():
    dot = hashlife.Pattern("o!")
    style = {"zoom": 10, "theme": "light", "colours": {"highlight": "red", "text": "blue"}}
    words = {(-8, 0): "a<b"}
    picture = dot.render(**style, texts=words, arrows=[((-8, 0), (0, 0)), ((0, 6), (0, 0))])
    drawn = image(picture.data).convert("RGB")

    def at(x, y):
        return drawn.getpixel((10 * (x - picture.window.x) + 5, 10 * (y - picture.window.y) + 5))

    assert [at(0, 0), at(-1, 0), at(-4, 0), at(0, 5), at(1, 0), at(-4, 1)] == [BLACK, RED, RED, RED, WHITE, WHITE]
    columns = [i % drawn.width for i, colour in enumerate(pixels(picture)) if colour == BLUE]
    assert abs((min(columns) + max(columns)) / 2 - (10 * (-8 - picture.window.x) + 5)) <= 2
    svg = ElementTree.fromstring(dot.render(texts=words, format="svg").data)
    assert [each.text for each in svg.findall(".//{*}text")] == ["a<b"]
    frames = ImageSequence.Iterator(image(hashlife.Pattern(GLIDER).animate(2, **style, texts=words).data))
    assert [BLUE in frame.convert("RGB").getdata() for frame in frames] == [True, True]
    with pytest.raises(hashlife.InputError, match="'a<b' is outside the picture"):
        dot.render(window=(0, 0, 9, 9), texts=words)
    with pytest.raises(hashlife.InputError, match="arrow 1 ends where it starts"):
        dot.render(arrows=[((3, 3), (3, 3))])


def test_each_frame_keeps_its_colours():
    glider = hashlife.Pattern(GLIDER)
    look = {"window": (0, 0, 5, 5), "zoom": 8, "label": True, "highlight": glider}
    film = ImageSequence.Iterator(image(glider.animate(4, **look).data))
    assert [list(frame.convert("RGB").getdata()) for frame in film] == [
        pixels(glider.advance(generation).render(**look)) for generation in range(4)
    ]


def test_a_sheet_keeps_words_as_text():
    labels = ["<b>&\x01", "bloc à 4"]
    patterns = [hashlife.Pattern(GLIDER), hashlife.Pattern("2o$2o!").shift(10**30, 0)]
    sheet = ElementTree.fromstring(hashlife.contact_sheet(patterns, labels, format="svg").data)
    texts = [node.text for node in sheet.iter("{http://www.w3.org/2000/svg}text")]
    assert texts[0].startswith("<b>&")
    assert texts[1] == labels[1]
    assert pixels(hashlife.contact_sheet(patterns, zoom=2, colours={1: "red"})).count(RED) == 9 * 4
    with pytest.raises(hashlife.InputError, match="2 patterns but 1 labels"):
        hashlife.contact_sheet(patterns, ["one"])


def test_the_command_draws_the_same():
    words = ["xp15_4r4z4r4", "--theme", "light", "--grid-lines", "--periods", "--label", "--format", "svg"]
    drawn = subprocess.run(["hashlife", "render", *words], capture_output=True, check=True).stdout
    pattern = hashlife.Pattern(words[0])
    assert drawn == pattern.render(theme="light", grid_lines=True, periods=True, label=True, format="svg").data


def test_a_notebook_shows_them(tmp_path):
    shell = InteractiveShell.instance(ipython_dir=str(tmp_path), config=Config(HistoryManager={"enabled": False}))
    shell.display_formatter.active_types = shell.display_formatter.format_types

    def shown(source):
        with capture_output() as captured:
            shell.run_cell(f"import hashlife; p = hashlife.Pattern({GLIDER!r}); display({source})").raise_error()
        assert captured.stderr == ""
        return captured.outputs[0].data

    try:
        assert image(shown("p")["image/png"]).format == "PNG"
        assert image(base64.b64decode(shown("p.render(theme='light')")["image/png"])).format == "PNG"
        assert image(base64.b64decode(shown("p.animate(3)")["image/gif"])).n_frames == 3
        assert ElementTree.fromstring(shown("p.render(format='svg')")["image/svg+xml"]).tag.endswith("svg")
    finally:
        InteractiveShell.clear_instance()
