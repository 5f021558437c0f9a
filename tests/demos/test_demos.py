"""Every control of every demo, driven to both ends."""

import base64
import importlib
import io
import pkgutil
from functools import cache

import ipywidgets as widgets
import numpy as np
import pytest
from demo_expectations import EXPECTED
from PIL import Image

import recsys_helpers.demos
from recsys_helpers.demos.toolkit.canvas import Canvas
from recsys_helpers.demos.toolkit.controls import Slider
from recsys_helpers.demos.toolkit.demo import Demo, Reading
from recsys_helpers.demos.toolkit.marks import label
from recsys_helpers.demos.toolkit.space import Space
from recsys_helpers.tools.saving import WIDGET_TYPE

CHAPTERS = [
    m.name for m in pkgutil.iter_modules(recsys_helpers.demos.__path__) if m.name[:2] == "ch"
]
BUILDERS = {
    f"{chapter}.{name}": builder
    for chapter in CHAPTERS
    for name, builder in vars(importlib.import_module(f"recsys_helpers.demos.{chapter}")).items()
    if name.endswith("_demo")
}
every_demo = pytest.mark.parametrize("name", BUILDERS)


@cache
def built(name):
    return BUILDERS[name]()


def fresh(name):
    built(name).reset()
    return built(name)


def ends(widget):
    if isinstance(widget, widgets.Combobox):
        return widget.options[0], widget.options[-1]
    if hasattr(widget, "options"):
        values = list(
            widget.options.values() if isinstance(widget.options, dict) else widget.options
        )
        return values[0], values[-1]
    return widget.min, widget.max


def picture(demo):
    view = demo.picture.live()
    return view.to_json() if isinstance(demo.picture, Space) else view.jpeg


def test_every_demo_has_expectations():
    assert set(EXPECTED) == set(BUILDERS)


@every_demo
def test_each_control_changes_the_picture_and_computes_rightly_at_both_ends(name):
    demo = fresh(name)
    EXPECTED[name](demo.reading.numbers, **demo.values)
    for control, widget in demo.inputs.items():
        seen = {picture(fresh(name))}
        for value in ends(widget):
            widget.value = value  # as the browser does it, through the widget
            EXPECTED[name](demo.reading.numbers, **demo.values)
            assert not {"nan", "inf"} & set(demo.readout.value.replace(",", " ").split())
            seen.add(picture(demo))
        assert len(seen) > 1, f"{control} does not change the picture"


@every_demo
def test_all_controls_at_an_end_together(name):
    demo = fresh(name)
    for end in (0, 1):
        reading = demo.set(**{key: ends(widget)[end] for key, widget in demo.inputs.items()})
        EXPECTED[name](reading.numbers, **demo.values)
        assert reading.lines


@every_demo
def test_presets_and_reset(name):
    demo = fresh(name)
    start, first_picture = demo.values, picture(demo)
    assert demo.presets
    for title, values in demo.presets.items():
        demo.buttons[title].click()
        assert demo.values == start | values
        EXPECTED[name](demo.reading.numbers, **demo.values)
    demo.buttons["Reset"].click()
    assert demo.values == start
    assert picture(demo) == first_picture


@every_demo
def test_one_output_is_both_live_and_still(name):
    demo = fresh(name)
    data, metadata = demo._repr_mimebundle_()
    assert data[WIDGET_TYPE]["model_id"] == demo.widget.model_id
    assert demo.reading.lines[-1] in data["text/plain"]
    assert len(metadata["image/png"]["alt"]) > 30
    still = np.asarray(Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).convert("L"))
    assert still.shape[1] == 2 * metadata["image/png"]["width"]
    assert 0.01 < np.mean(still < 200) < 0.7


def test_a_preset_draws_once():
    calls = []

    def draw(a, b):
        calls.append((a, b))
        return Reading("")

    sliders = {key: Slider(key, 0, 5, 1, 0) for key in "ab"}
    Demo(Canvas("", ""), draw, {"Both": {"a": 1, "b": 2}}, **sliders).buttons["Both"].click()
    assert calls == [(0, 0), (1, 2)]


def test_text_stays_text():
    name = r"<b>$\nonsense$</b>"
    canvas = Canvas(name, name)

    def draw(x):
        label(canvas.axes[0], (0.5, 0.5), name)  # as mathematics, this would raise
        return Reading(name)

    demo = Demo(canvas, draw, {}, x=Slider("x", 0, 1, 1, 0))
    assert "&lt;b&gt;<span>$</span>" in demo.readout.value
    assert name in demo._repr_mimebundle_()[0]["text/plain"]

    space = Space("", "", "xyz", 0, 1)
    space.points([0, 0, 0], [name], "black")
    assert space.live().data[0].hovertext == (r"&lt;b&gt;&#36;\nonsense&#36;&lt;/b&gt;",)


def test_a_half_typed_title_lights_up_the_films_that_contain_it():
    demo = fresh("ch08.film_map_demo")
    assert (
        sorted(demo.set(film="godf").numbers["near"])
        == [858, 1221, 2023][: len(demo.reading.numbers["near"])]
    )
    assert demo.reading.numbers["near"]
    assert demo.set(film="no such film").numbers["near"] == []
    assert len(demo.set(film="the matrix").numbers["near"]) == 5
