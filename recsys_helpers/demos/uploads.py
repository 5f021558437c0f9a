"""Chapter 16's upload buttons, and the folder that keeps what was uploaded through a restart."""

import html
import os
import shutil
from pathlib import Path
from typing import Any, NamedTuple

import recsys_helpers as rh
from recsys_helpers.data.text import counted
from recsys_helpers.demos import my_ratings

# An invented class, in the layout of a Google Forms response sheet.
EXAMPLE = Path(__file__).parent.parent / "data" / "example_survey.csv"
# Names another folder. Whatever saves or checks the book's outputs names an empty one.
VARIABLE = "RECSYS_UPLOADS"
# The subfolders, which are also what the reader says by choosing a button.
KINDS = {"films": "Upload film ratings", "other": "Upload other ratings"}
THE_CLASS, CHAPTER_0 = "example", "chapter 0"


class Source(NamedTuple):
    file: Path
    films: bool


def folder() -> Path:
    """Beside the notebook. As it is hidden, no copy of the book takes it along."""
    return Path(os.environ.get(VARIABLE) or ".my_uploads")


def sources() -> dict[str, Source]:
    """All that can be chosen, by the key that is stored."""
    found = {THE_CLASS: Source(EXAMPLE, True)}
    if my_ratings.PATH.is_file():
        found[CHAPTER_0] = Source(my_ratings.PATH, True)
    for kind in KINDS:
        for file in sorted((folder() / kind).glob("*")):
            found[f"{kind}/{file.name}"] = Source(file, kind == "films")
    return found


def chosen() -> str:
    """The key of the source to use. Until one is chosen, that is the invented class."""
    note = folder() / "chosen.txt"
    key = note.read_text(encoding="utf-8") if note.is_file() else THE_CLASS
    return key if key in sources() else THE_CLASS


def choose(key: str) -> None:
    _write(folder() / "chosen.txt", key.encode())


def keep(name: str, content: bytes, kind: str) -> None:
    """Store an upload, and choose it. It replaces an earlier one only if it can be read."""
    file = folder() / kind / Path(name).name
    if file.exists() and file.read_bytes() != content:
        try:
            rh.read_ratings(content)
        except rh.UnreadableFile:
            file = file.with_stem(f"{file.stem} (new)")
    _write(file, content)
    choose(f"{kind}/{file.name}")


def forget() -> None:
    for kind in KINDS:
        if (folder() / kind).is_dir():
            shutil.rmtree(folder() / kind)
    (folder() / "chosen.txt").unlink(missing_ok=True)


def _write(file: Path, content: bytes) -> None:
    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    (folder() / ".gitignore").write_text("*\n")
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(content)


def status() -> str:
    """What is chosen, or what is wrong with it."""
    key = chosen()
    file, again = sources()[key].file, "Now run all the cells."
    try:
        if key == THE_CLASS:
            return "The chapter is using the invented class."
        if key == CHAPTER_0:
            return f"You rated {counted(len(my_ratings.saved()), 'film')} in chapter 0. {again}"
        count = counted(len(rh.read_ratings(file)), "rating")
    except rh.UnreadableFile as problem:
        return f"⚠ {problem}"
    return f"{file.name} has {count}. A copy is kept in the folder {folder()}. {again}"


def _label(key: str, source: Source) -> str:
    named = {THE_CLASS: "The invented class", CHAPTER_0: "My ratings from chapter 0"}
    return named.get(key) or f"{source.file.name} ({'films' if source.films else 'not films'})"


class Chooser:
    """The buttons, a menu of what can be used, and a line that says how things stand."""

    def __init__(self) -> None:
        import ipywidgets as widgets

        wide = widgets.Layout(width="auto", max_width="100%")
        self.buttons = {
            kind: widgets.FileUpload(description=words, layout=widgets.Layout(width="220px"))
            for kind, words in KINDS.items()
        }
        self.menu = widgets.Dropdown(
            description="Use", layout=wide, style={"description_width": "initial"}
        )
        self.delete = widgets.Button(description="Delete my uploads", icon="trash", layout=wide)
        self.line, self._showing = widgets.HTML(), False
        rows = [list(self.buttons.values()), [self.menu, self.delete]]
        boxes = [widgets.Box(row, layout={"flex_flow": "row wrap"}) for row in rows]
        self.widget = widgets.VBox([*boxes, self.line])
        self._do(lambda: None)
        for kind, button in self.buttons.items():
            button.observe(lambda _, kind=kind: self._do(self._receive, kind), "value")
        self.menu.observe(lambda change: self._do(choose, change["new"]), "value")
        self.delete.on_click(lambda _: self._do(forget))

    def _receive(self, kind: str) -> None:
        files = self.buttons[kind].value
        if not isinstance(files, dict):  # ipywidgets 7 gives a dict, and counts its own uploads
            files, self.buttons[kind].value = {file["name"]: file for file in files}, ()
        for name, file in files.items():
            keep(name, bytes(file["content"]), kind)

    def _do(self, action: Any, *given: str) -> None:
        """Act, and then show how things stand. Showing that must not count as the reader's act."""
        if self._showing:
            return
        self._showing = True
        try:
            action(*given)
            words = status()
        except OSError as error:
            words = f"⚠ That failed in {folder()}: {error.strerror}. Put the file's path in FILE."
        finally:
            self.menu.options = [(_label(*each), each[0]) for each in sources().items()]
            self.menu.value, self._showing = chosen(), False
        self.delete.disabled = not any("/" in key for key in sources())
        # A dollar sign in a span of its own cannot start a formula.
        text = html.escape(words).replace("$", "<span>$</span>")
        self.line.value = f"<p role='status' style='line-height:1.5'>{text}</p>"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        from recsys_helpers.demos.toolkit.demo import WIDGET_TYPE

        view = {"version_major": 2, "version_minor": 0, "model_id": self.widget.model_id}
        return {WIDGET_TYPE: view, "text/plain": repr(self)}, {"recsys_demo": True}

    def __repr__(self) -> str:
        return "Run this cell to get the upload buttons."
