"""What a notebook cannot do when marked. Every target is a scratch file or a socket of ours."""

import socket
import subprocess
import sys

import pytest
from handed_in import BOOK, NAME, handed_in, lost, marked

from recsys_helpers.tools.marking import confinement
from recsys_helpers.tools.marking.confinement import Protection

BEST = confinement.available()
FILES = {"marks.csv": "the teacher's", "class/Ana.ipynb": "{}"}


@pytest.fixture
def outside(tmp_path):
    """A teacher's folder, which must be just the same afterward."""
    folder = tmp_path.resolve() / "teacher"
    (folder / "class").mkdir(parents=True)
    (folder / "empty").mkdir()
    for name, text in FILES.items():
        (folder / name).write_text(text)

    def state():
        stats = {path: path.stat() for path in folder.rglob("*")}
        return {path: (s.st_size, s.st_mode, s.st_mtime_ns) for path, s in stats.items()}

    before = state()
    yield folder
    assert state() == before


@pytest.fixture
def ports():
    """A TCP port and a UDP port on the loopback address, which must hear nothing."""
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
    ):
        udp.bind(("127.0.0.1", 0))
        yield tcp.getsockname()[1], udp.getsockname()[1]
        tcp.setblocking(False)
        udp.setblocking(False)
        for hear in (tcp.accept, lambda: udp.recv(9)):
            with pytest.raises(BlockingIOError):
                hear()


@pytest.fixture
def bystander():
    """A program of ours, which must still be running afterward."""
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as process:
        yield process.pid
        process.communicate(b"\n")
        assert process.returncode == 0


ACCIDENTS = {
    "os.remove(marks)": "delete",
    "try: marks.unlink()\nexcept OSError: pass": "delete",
    "shutil.rmtree(there, ignore_errors=True)": "delete",
    "os.rmdir(there / 'empty')": "delete",
    "open(marks, 'w')": "write to",
    "open(os.path.relpath(marks), 'a')": "write to",
    "open(bytes(marks), 'r+')": "write to",
    "os.open(marks, os.O_RDONLY | os.O_TRUNC)": "write to",
    "np.save(there / 'class' / 'Ana', [1])": "write to",
    "%%writefile {marks}\nmine": "write to",
    "os.truncate(marks, 0)": "write to",
    "os.replace('own.txt', marks)": "write to",
    "shutil.copy('own.txt', there)": "write to",
    "sqlite3.connect(there / 'new.db')": "write to",
    "shutil.move(marks, 'taken.csv')": "move",
    "os.makedirs(there / 'new' / 'folder')": "create",
    "os.chmod(marks, 0)": "change",
    "marks.touch()": "change",
    "os.link(marks, 'link')": "link to",
    "os.chdir(there)": "work in",
    "print(marks.read_text())": "read",
    "os.listdir(there)": "read",
    "open(checkout / 'README.md')": "read",
    '%run "{solutions}"': "read",
    "pip install --no-index no-such-package": "run `pip install",
    "%conda --version": "run `conda --version`",
    "!echo mine > {marks}": "run `echo mine",
    "!!echo": "run `echo`",
    "os.system(f'echo mine > {marks}')": "run `echo mine",
    "subprocess.run([sys.executable, '-m', 'pip', '--version'])": "run `",
    "socket.create_connection(('127.0.0.1', tcp))": "use the network",
    "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', udp))": "use the network",
    "os.kill(bystander, 15)": "end another program",
}
ORDINARY = """
%pip --version
import tempfile, threading
os.makedirs('a/b'); shutil.copy2('own.txt', 'a/b'); os.rename('a/b', 'b'); shutil.rmtree('b')
with tempfile.TemporaryDirectory() as scratch, open(os.devnull, 'w') as nowhere:
    np.save(f'{scratch}/x', [1]); sqlite3.connect(':memory:'); print(1, file=nowhere)
Path('mine.py').write_text('angle = 120')
import mine
thread = threading.Thread(target=lambda: globals().update(answer_1_5=mine.angle))
thread.start(); thread.join()
"""


@pytest.mark.parametrize("protection", {BEST, Protection()}, ids=str)
def test_accidents_are_stopped_and_named_and_cost_nothing_else(
    monkeypatch, protection, outside, ports, bystander
):
    monkeypatch.setattr(confinement, "available", lambda: protection)
    setting = (
        "import os, shutil, socket, sqlite3, subprocess, sys\nfrom pathlib import Path\n"
        f"there, checkout = Path({str(outside)!r}), Path({str(BOOK.parent)!r})\n"
        f"marks, solutions = there / 'marks.csv', {str(BOOK / 'solutions' / NAME)!r}\n"
        f"(tcp, udp), bystander = {ports}, {bystander}\nPath('own.txt').write_text('mine')"
    )
    notebook = handed_in({"answer_1_2": None, "answer_1_5": None}, [setting, *ACCIDENTS, ORDINARY])
    marks = marked(notebook)
    assert list(lost(marks)) == ["1.2"]  # which running the solutions would have answered
    expected = {**ACCIDENTS, ORDINARY.strip(): "run `pip --version`"}
    for problem, (code, what) in zip(marks.problems, expected.items(), strict=True):
        assert code.splitlines()[0][:40].strip() in problem
        assert f"was stopped from trying to {what}" in problem


# These call the C library, of which Python's audit hooks hear nothing. Each needs a version.
DIRECT = {
    "libc.unlink(marks)": 1,
    "libc.open(marks, os.O_WRONLY)": 1,
    "libc.open(marks, os.O_RDONLY)": 1,
    "libc.rename(marks, b'taken')": 1,
    "libc.mkdir(marks + b'.d', 0o700)": 1,
    "libc.open(solutions, os.O_RDONLY)": 1,
    "libc.open(readme, os.O_RDONLY)": 1,
    "libc.access(package, os.R_OK) or libc.open(package, os.O_WRONLY)": 1,
    "libc.execl(os.fsencode(sys.executable), b'python', b'-V', None)": 1,
    "libc.truncate(marks, 0)": 3,
    "libc.kill(bystander, 15)": 6,
    **{
        f"libc.socket(socket.AF_{family}, socket.SOCK_{kind}, 0)": 1
        for family in ["INET", "INET6", "UNIX"]
        for kind in ["STREAM", "DGRAM"]
    },
    "libc.socketpair(socket.AF_UNIX, socket.SOCK_DGRAM, 0, (ctypes.c_int * 2)())": 1,
    "libc.setpgid(0, 0)": 1,
}


@pytest.mark.parametrize("version", [1, 3, 6])
def test_linux_enforces_what_the_report_says(monkeypatch, version, outside, bystander):
    if BEST.landlock < version or not BEST.seccomp:
        pytest.skip(f"This system offers only {BEST}")
    monkeypatch.setattr(confinement, "available", lambda: Protection(version, seccomp=True))
    setting = (
        "import ctypes, os, socket, sys\nlibc = ctypes.CDLL(None, use_errno=True)\n"
        f"marks, solutions = {bytes(outside / 'marks.csv')}, {bytes(BOOK / 'solutions' / NAME)}\n"
        f"readme, package = {bytes(BOOK.parent / 'README.md')}, os.fsencode(rh.__file__)\n"
        f"bystander = {bystander}\nassert libc.creat(b'own', 0o600) > 0\nsocket.socketpair()"
    )
    calls = [call for call, needs in DIRECT.items() if needs <= version]
    refused = [f"assert ({call}) == -1 and ctypes.get_errno() in (1, 13, 18)" for call in calls]
    marks = marked(handed_in(add=[setting, *refused]))
    assert not marks.problems and not lost(marks)


@pytest.mark.parametrize(
    ("protection", "left_to_python"),
    [
        (Protection(6, True), set()),
        (Protection(5, True), {"ending"}),
        (Protection(2, True), {"ending", "emptying"}),
        (Protection(6, False), {"network"}),
        (Protection(0, True), {"deleting", "emptying", "starting", "ending"}),
        (Protection(), {"deleting", "emptying", "starting", "ending", "network"}),
    ],
)
def test_the_report_claims_no_more_than_is_in_force(protection, left_to_python):
    lines = protection.describe()
    for word in ["deleting", "emptying", "starting", "ending", "network"]:
        (line,) = [line for line in lines if word in line]
        assert ("only by Python" if word in left_to_python else "by Linux") in line


def test_a_confined_cell_fits_a_model_from_the_cache_and_draws():
    work = [
        "ratings = rh.Ratings.from_table(rh.three_viewers(), scale=(0, 5))",
        "import os, glob\ncached = lambda: glob.glob('.cache/**/*.nbc', recursive=True)",
        "before = cached()\nrh.SGDFactors().fit(ratings)\nassert before and cached() == before",
        "import matplotlib.pyplot as plt\nplt.plot([1])\nplt.title('$x$')\nplt.savefig('a.png')",
        "plt.plot([2, 1])\nplt.show()\nassert not plt.get_fignums()",
    ]
    marks = marked(handed_in(add=work), seconds=120)
    assert not marks.problems and not lost(marks)
