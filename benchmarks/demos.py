"""The book's demos, sorted by the data that they use."""

import importlib
import pkgutil
from collections.abc import Callable, Sequence
from unittest import mock

import recsys_helpers as rh
import recsys_helpers.demos
from recsys_helpers.demos.toolkit.demo import Demo


class _RealData(Exception):
    """A demo asked for MovieLens."""


def builders(only: Sequence[str] = ()) -> dict[str, Callable[[], Demo]]:
    """By names such as ch01.triangle_demo: all, or those that start with one of `only`."""
    modules = [module.name for module in pkgutil.iter_modules(recsys_helpers.demos.__path__)]
    return {
        f"{chapter}.{name}": builder
        for chapter in modules
        if chapter[2:].isdecimal()
        for name, builder in vars(
            importlib.import_module(f"recsys_helpers.demos.{chapter}")
        ).items()
        if name.endswith("_demo") and f"{chapter}.{name}".startswith(tuple(only) or "")
    }


def built_on_toy_data(builder: Callable[[], Demo]) -> Demo | None:
    """None if the demo needs MovieLens. Ask before any such demo has been built and cached."""
    refuse = mock.Mock(side_effect=_RealData)
    with mock.patch.multiple(rh, movielens=refuse, movielens_split=refuse, join_movielens=refuse):
        try:
            return builder()
        except _RealData:
            return None
