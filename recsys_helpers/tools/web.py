"""Building the web edition with Sphinx."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat
from jupyter_server_mathjax.app import STATIC_ASSETS_PATH as MATHJAX

from recsys_helpers.demos.toolkit import style
from recsys_helpers.tools import pages
from recsys_helpers.tools.book import BOOK, files

THEME = Path(__file__).parent / "web_theme"
# The names of the files of the last build, which are the only ones that the next may delete.
RECORD = ".recsys-site"


def build_site(out: Path, book: Path = BOOK) -> None:
    """Build the site in `out`. Any warning, such as a broken link, leaves `out` as it was."""
    if out.exists() and any(out.iterdir()) and not (out / RECORD).exists():
        raise ValueError(f"{out} has other files in it. Name a new or empty folder.")
    with tempfile.TemporaryDirectory() as work:
        source, built = Path(work, "source"), Path(work, "built")
        _write_source(book, source)
        theme = _write_theme(Path(work, "theme"))
        options = ["--quiet", "--fail-on-warning", "--no-color", "--conf-dir", str(theme)]
        sphinx = subprocess.run(
            [sys.executable, "-X", "utf8", "-m", "sphinx", *options, str(source), str(built)],
            capture_output=True,
            encoding="utf-8",
        )
        if sphinx.returncode:
            problems = sphinx.stderr.replace(str(source.resolve()), book.name)
            raise ValueError(f"The site was not built.\n{problems}")
        for path in files(MATHJAX):
            if not {"SVG", "mathmaps", "localization"} & set(path.parts):
                _copy(MATHJAX / path, built / "_static/mathjax" / path)
        _publish(built, out)


def _write_theme(theme: Path) -> Path:
    """The site's settings and styles, with the painter of the demos."""
    for path in files(THEME):
        _copy(THEME / path, theme / path)
    # Not a module, which a browser would refuse to load from a page that is opened as a file.
    script = f"(() => {{\n{style.script(THEME / 'static/spaces.js')}}})();"
    (theme / "static/spaces.js").write_text(script, encoding="utf-8")
    (theme / "static/painter.css").write_text(style.stylesheet(), encoding="utf-8")
    return theme


def _write_source(book: Path, source: Path) -> None:
    """The chapters, and the exercises with their solutions as one page each."""
    (source / "exercises").mkdir(parents=True)
    _copy(THEME / "index.md", source / "index.md")
    for path in files(book):
        if path.suffix != ".ipynb":
            _copy(book / path, source / path)
        elif path.parent == Path():
            nbformat.write(pages.chapter(nbformat.read(book / path, 4)), source / path)
        elif path.parent == Path("solutions"):
            page = pages.exercises(nbformat.read(book / path, 4), path.stem)
            nbformat.write(page, source / "exercises" / path.name)


def _publish(built: Path, out: Path) -> None:
    if (out / RECORD).exists():
        earlier = set((out / RECORD).read_text(encoding="utf-8").splitlines())
        for path in files(out):
            if path.as_posix() in earlier:
                (out / path).unlink()
    out.mkdir(parents=True, exist_ok=True)
    paths = files(built)
    (out / RECORD).write_text("\n".join(path.as_posix() for path in paths), encoding="utf-8")
    (out / ".nojekyll").touch()  # or GitHub Pages hides the folders that start with _
    for path in paths:
        _copy(built / path, out / path)


def _copy(source: Path, target: Path) -> None:
    """Without the permissions, which are read-only in a locked-down installation."""
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
