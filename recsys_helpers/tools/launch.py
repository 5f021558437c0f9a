"""Starting a Jupyter server for one reader."""

import argparse
import os
import secrets
from pathlib import Path

from recsys_helpers.tools.book import BOOK as BOOK

FIRST_CHAPTER = "00_start_here.ipynb"
# Turns off JupyterLab's news and update checks.
LAB_CONFIG = Path(__file__).parent / "lab_config"


def add_options(parser: argparse.ArgumentParser) -> None:
    """They have no defaults here, so that they work before a subcommand as well as after it."""
    unset = argparse.SUPPRESS
    parser.add_argument("--port", type=int, default=unset, help="the first port to try (8888)")
    parser.add_argument(
        "--no-browser", action="store_true", default=unset, help="only print the address"
    )


def search_first(variable: str, folder: Path) -> None:
    """Put `folder` at the front of one of Jupyter's search paths."""
    os.environ[variable] = os.pathsep.join(filter(None, [str(folder), os.environ.get(variable)]))


def serve(folder: Path, page: str, port: int, browser: bool, *settings: str) -> None:
    """Serve `folder` and open `page`. Returns when the server is stopped.

    Whatever Jupyter's own settings say, the server can be reached from this computer alone, and
    only with a fresh token.
    """
    from jupyterlab.labapp import LabApp

    if not 0 < port < 65536:
        raise ValueError(f"There is no port {port}. Choose one from 1024 to 65535.")
    search_first("JUPYTER_CONFIG_PATH", LAB_CONFIG)
    token = f"t{secrets.token_hex(24)}"
    server = LabApp.initialize_server(
        [
            "--ServerApp.ip=127.0.0.1",
            f"--ServerApp.port={port}",
            f"--IdentityProvider.token={token}",
            "--ServerApp.allow_root=True",  # containers run everything as root
            f"--ServerApp.open_browser={browser}",
            f"--ServerApp.root_dir={folder.resolve()}",
            "--ServerApp.log_level=WARN",
            f"--LabApp.default_url=/{page}",
            "--LabApp.extension_manager=readonly",  # the usual one goes to the network
            *settings,
        ]
    )
    print(f"The book is at {server.connection_url}{page}?token={token}")
    print("Leave this window open while you read. To stop, press Ctrl+C twice.", flush=True)
    server.start()


def open_lab(folder: Path, port: int, browser: bool) -> None:
    serve(folder, f"lab/tree/{FIRST_CHAPTER}", port, browser)
