"""Showing the package's own code in a chapter."""

import inspect
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(repr=False)
class Source:
    """Python code that a notebook displays highlighted, in the colors of its theme."""

    code: str

    def __repr__(self) -> str:
        return self.code

    def _repr_markdown_(self) -> str:
        return f"```python\n{self.code}```"


def show_source(*functions: Callable[..., Any]) -> Source:
    """The code of these functions or classes, exactly as it runs."""
    return Source("\n\n".join(textwrap.dedent(inspect.getsource(f)) for f in functions))
