"""Real servers and a real Chromium, for the tests that use the book as a reader does."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager

import pytest

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# Lists the words in a demo's picture that are cut off, too small, or on top of others.
CLASHES = """(demo, smallest) => {
    const texts = [...demo.querySelectorAll('svg text')].filter(text => text.textContent);
    const boxes = texts.map(text => text.getBoundingClientRect()), found = [];
    boxes.forEach((a, n) => {
        const words = texts[n].textContent;
        const frame = texts[n].closest('.recsys-panel').getBoundingClientRect();
        if (Math.max(frame.left - a.left, a.right - frame.right, frame.top - a.top,
                     a.bottom - frame.bottom) > 2) found.push(`${words} is cut`);
        if (texts[n].getAttribute('font-size') < smallest) found.push(`${words} is small`);
        boxes.slice(n + 1).forEach((b, m) => {
            if (Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
                && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3)
                found.push(`${words} overlaps ${texts[n + 1 + m].textContent}`);
        });
    });
    return found;
}"""


def unavailable(reason):
    """Skip the test, except in CI, where everything has to run."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def chromium():
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        unavailable("No Chromium on PATH. Install it, or set CHROMIUM to its full path.")
    return path


@contextmanager
def new_page(width=1280, height=1000, **options):
    """A page that can reach only this computer. `page.outside` lists what else it asked for."""
    path = chromium()
    from playwright.sync_api import sync_playwright  # only the `browser` group installs it

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        page = browser.new_page(viewport={"width": width, "height": height}, **options)
        page.set_default_timeout(90_000)
        page.outside = []

        def refuse(route):
            page.outside.append(route.request.url)
            route.abort()

        page.route(re.compile(r"^https?://(?!127\.0\.0\.1[:/])"), refuse)
        yield page
        browser.close()


@contextmanager
def serving(home, *arguments, program=(sys.executable, "-m", "recsys_helpers"), env=os.environ):
    """Run `recsys-book` with its settings in `home`. Gives the address that it prints."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    settings = home / "config/lab/user-settings/@jupyterlab"
    for name, text in {
        # Every cell stays in the page, and nothing is saved over the book.
        "notebook-extension/tracker": '{"windowingMode": "none"}',
        "docmanager-extension/plugin": '{"autosave": false}',
    }.items():
        (settings / name).parent.mkdir(parents=True, exist_ok=True)
        (settings / f"{name}.jupyterlab-settings").write_text(text)
    env = {name: value for name, value in env.items() if not name.startswith("PYTEST")}
    env |= {"JUPYTER_CONFIG_DIR": str(home / "config"), "JUPYTER_DATA_DIR": str(home / "data")}
    log = home / "server.log"
    command = [*program, "--no-browser", "--port", str(port), *arguments]
    with log.open("w") as output:
        server = subprocess.Popen(command, cwd=home, env=env, stdout=output, stderr=output)
    try:
        address = re.compile(r"http://127\.0\.0\.1:\d+/\S*token=\w+")
        found = wait_for(lambda: address.search(log.read_text()), log.read_text)
        wait_for(lambda: listening(port))
        yield found[0]
    finally:
        server.terminate()
        server.wait(30)


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_for(condition, explain=lambda: "", seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Waited {seconds} s in vain. {explain()}"
        time.sleep(0.05)
    return result


def api(address, path, body=None):
    """Ask the server at this printed address for something, or with a `body`, store something."""
    server, token = re.match(r"(http://[^/]+)/.*token=(\w+)", address).groups()
    request = urllib.request.Request(
        f"{server}/api/{path}",
        body and json.dumps(body).encode(),
        {"Authorization": f"token {token}"},
        method="PUT" if body else "GET",
    )
    with urllib.request.urlopen(request) as response:
        return json.load(response)


def dots(demo):
    """Where the points of a live picture are painted."""
    return demo.locator(".recsys-dots").evaluate_all("all => all.map(d => d.getAttribute('d'))")


def middle(element):
    element.evaluate("element => element.scrollIntoView({block: 'center', behavior: 'instant'})")
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, element, right=100, down=-20, steps=4):
    x, y = middle(element)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + right, y + down, steps=steps)
    page.mouse.up()


def menu(page, name, entry):
    page.get_by_role("menuitem", name=name, exact=True).click()
    page.locator(".lm-Menu-itemLabel").get_by_text(entry, exact=True).click()


def open_notebook(page, address, name):
    server, token = re.match(r"(http://[^/]+)/.*(token=\w+)", address).groups()
    page.goto(f"{server}/lab/tree/{name}?reset&{token}")
    page.locator(".jp-Notebook .jp-Cell").first.wait_for()
    page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for()


def run_all(page):
    menu(page, "Edit", "Clear Outputs of All Cells")
    menu(page, "Run", "Run All Cells")
    page.wait_for_function(
        r"""() => [...document.querySelectorAll('.jp-CodeCell .jp-InputPrompt')]
            .filter(prompt => prompt.parentElement.querySelector('.cm-content')?.textContent)
            .every(prompt => /\d/.test(prompt.textContent))
            || document.querySelector('[data-mime-type="application/vnd.jupyter.stderr"]')""",
        polling=200,
        timeout=180_000,
    )


def shut_down_kernels(page):
    page.evaluate(
        """async () => {
            const {token} = JSON.parse(document.getElementById('jupyter-config-data').textContent);
            const headers = {Authorization: `token ${token}`};
            for (const {id} of await (await fetch('/api/sessions', {headers})).json())
                await fetch(`/api/sessions/${id}`, {method: 'DELETE', headers});
        }"""
    )
