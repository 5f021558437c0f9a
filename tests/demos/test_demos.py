"""Every control and handle of every demo, driven to both ends."""

import base64
import importlib
import io
import json
import pickle
import pkgutil
import subprocess
import sys
from functools import cache

import numpy as np
import pytest
from expected import EXPECTED
from PIL import Image
from pytest import approx

import recsys_helpers.demos
from recsys_helpers.demos.toolkit.controls import Hidden
from recsys_helpers.demos.toolkit.prepared import Prepared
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
for chapter in CHAPTERS:
    importlib.import_module(f"expected.{chapter}")
every_demo = pytest.mark.parametrize("name", BUILDERS)


@cache
def prepared(name):
    return BUILDERS[name].prepare() if isinstance(BUILDERS[name], Prepared) else None


@cache
def built(name):
    return BUILDERS[name]() if prepared(name) is None else BUILDERS[name].build(prepared(name))


def fresh(name):
    built(name).reset()
    return built(name)


def check(name):
    demo = built(name)
    shown = {key: v for key, v in demo.values.items() if type(demo.controls[key]) is not Hidden}
    EXPECTED[name](demo.frame.numbers, **shown)
    assert demo.frame.lines
    assert not {"nan", "inf"} & set(" ".join(demo.frame.lines).replace(",", " ").split())


def settings(control):
    """A search may suggest nothing."""
    return control.values or ["", "alien"]


def picture(demo):
    """What the browser has been sent, without the words."""
    return json.dumps(json.loads(demo.widget.screen.feed.value)[1]["panels"])


def test_every_demo_has_expectations():
    assert set(EXPECTED) == set(BUILDERS)


@every_demo
def test_each_control_changes_the_picture_and_computes_rightly_at_both_ends(name):
    demo = fresh(name)
    check(name)
    for key, widget in demo.widget.inputs.items():
        seen, values = {picture(fresh(name))}, settings(demo.controls[key])
        for value in values[0], values[-1]:
            widget.value = value  # as the browser does it, through the widget
            assert demo.values[key] == value
            check(name)
            seen.add(picture(demo))
        assert len(seen) > 1, f"{key} does not change the picture"


@every_demo
def test_all_controls_at_an_end_together(name):
    demo = fresh(name)
    for end in (0, -1):
        demo.set(**{key: settings(control)[end] for key, control in demo.controls.items()})
        check(name)
        assert picture(demo)


@every_demo
def test_a_preset_changes_only_what_it_names_and_reset_changes_everything(name):
    demo = fresh(name)
    first_picture = picture(demo)
    assert demo.presets
    for title, preset in demo.presets.items():
        fresh(name).widget.buttons[title].click()
        check(name)
        named = preset(**demo.start) if callable(preset) else preset
        own = {key: settings(c)[-1] for key, c in demo.controls.items() if key not in named}
        demo.set(**own)
        demo.widget.buttons[title].click()
        assert own.items() <= demo.values.items()
        assert callable(preset) or demo.values == own | preset
        assert all(widget.value == demo.values[key] for key, widget in demo.widget.inputs.items())
    demo.widget.buttons["Reset"].click()
    assert (demo.values, picture(demo)) == (demo.start, first_picture)


def flat_handles(demo):
    return {name: mark for name, (_, mark) in demo.handles.items() if len(mark["at"])}


@every_demo
def test_a_handle_dragged_to_where_a_setting_puts_it_gives_that_setting(name):
    demo = fresh(name)
    for handle, mark in flat_handles(demo).items():
        for key in mark["follow"]:
            values = demo.controls[key].values
            for share in (0.35, 0.65, 1):
                fresh(name).set(**{key: values[round(share * (len(values) - 1))]})
                there = flat_handles(demo)[handle]["at"].tolist()
                fresh(name).move(handle, to=there)
                assert flat_handles(demo)[handle]["at"] == approx(there), (handle, key, share)
        for far in (-1e4, 1e4):
            fresh(name).move(handle, to=(far, far))
            assert all(demo.values[key] in demo.controls[key].values for key in mark["follow"])


def test_most_demos_have_something_to_drag():
    assert sum(bool(flat_handles(fresh(name))) for name in BUILDERS) >= 20


@pytest.mark.parametrize(
    "name, handle, presses, moved",
    [
        ("ch01.taste_arrows_demo", "Tip of b", (2, -1), {"b1": 3, "b2": 3.5}),
        ("ch01.taste_arrows_demo", "Tip of a", (9, 0), {"a1": 5}),
        ("ch03.votes_demo", "Zara's bar", (0, 1), {"zara": 4.25}),
        ("ch11.list_demo", "Coco", (0, 1), {"c": 7}),  # up the list
        ("ch11.list_demo", "No such film", (0, 1), {}),
    ],
)
def test_arrow_keys_step_a_handle(name, handle, presses, moved):
    demo = fresh(name)
    demo.move(handle, by=presses)
    assert demo.values == demo.start | moved


@every_demo
def test_one_output_is_both_live_and_still(name):
    demo = fresh(name)
    data, metadata = demo._repr_mimebundle_()
    assert data[WIDGET_TYPE]["model_id"] == demo.widget.model_id and metadata["recsys_demo"]
    assert demo.pictured().lines[-1] in data["text/plain"]
    assert len(metadata["image/png"]["alt"]) > 30
    still = np.asarray(Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).convert("L"))
    assert still.shape[1] == 2 * metadata["image/png"]["width"]
    assert 0.01 < np.mean(still < 200) < 0.7


NUMPY_ALONE = """
import importlib, pickle, sys

class Refuse:
    def find_spec(self, name, *_):
        top = name.partition(".")[0]
        if top not in {*sys.stdlib_module_names, "numpy", "lazy_loader", "recsys_helpers"}:
            raise ImportError(f"{name} is not NumPy")

sys.meta_path.insert(0, Refuse())
everything = pickle.load(sys.stdin.buffer)
for name, data in everything.items():
    chapter, function = name.split(".")
    builder = getattr(importlib.import_module(f"recsys_helpers.demos.{chapter}"), function)
    demo = builder() if data is None else builder.build(data)
    for preset in demo.presets:
        demo.press(preset)
        print(demo.to_json())
"""


def test_with_numpy_alone_every_demo_draws_the_same_from_what_was_prepared():
    frames = []
    for name in BUILDERS:
        demo = fresh(name)
        for preset in demo.presets:
            demo.press(preset)
            frames.append(demo.to_json())
    data = pickle.dumps({name: prepared(name) for name in BUILDERS})
    run = subprocess.run([sys.executable, "-c", NUMPY_ALONE], input=data, capture_output=True)
    assert run.stderr.decode() == ""
    assert run.stdout.decode().splitlines() == frames


@pytest.mark.parametrize(
    "typed, item",
    [("Lord of the Rings Two Towers", 5952), ("the matrix", 2571), ("zzzzqq", None), ("", None)],
)
def test_the_map_finds_a_loosely_typed_title(typed, item):
    numbers = fresh("ch08.film_map_demo").set(film=typed).numbers
    assert (numbers["found"], len(numbers["near"])) == (item, 5 if item else 0)


def test_the_right_angle_is_exact():
    assert fresh("ch03.centering_demo").press("Right angle").numbers["cosine"] == approx(0)


def test_the_longest_stretch_is_that_of_the_readers_own_matrix():
    demo = fresh("ch06.ellipse_demo")
    demo.press("A shear")
    assert demo.press("Longest stretch").numbers["stretch"] == approx((1 + 5**0.5) / 2, abs=1e-3)
