"""`tableside notebook`: opening the library's example notebook in JupyterLab.

That is notebooks/history.ipynb. The user gets a copy in the home folder, already run on their
own games. JupyterLab and its libraries are optional, so they are imported only where they are used.
"""

import hashlib
import json
import os
import subprocess
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from engine.errors import REFUSALS
from engine.photo.limits import pip_install_command
from engine.storage import disk
from engine.text.catalogue import _

ROOT = Path(__file__).resolve().parent.parent
FOLDER = "notebooks"
NAME = "history.ipynb"
_JUPYTERLAB_OPTIONS = (
    "--ServerApp.ip=127.0.0.1",
    f"--LabApp.default_url=/lab/tree/{NAME}",
    # These three would ask outside hosts for news, updates and extensions.
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
    # A browser that is confined, as Ubuntu's are, cannot read a file among Jupyter's own.
    "--ServerApp.use_redirect_file=False",
)


def open_in_jupyterlab(port: int | None = None) -> None:
    """Prepare the user's notebook, and run JupyterLab on it until Ctrl+C."""
    if find_spec("jupyterlab") is None:
        advice = _("The notebook needs JupyterLab. Install it with: {command}")
        sys.exit(advice.format(command=pip_install_command("jupyterlab")))
    home = disk.home_folder()
    os.environ.update(_kernel_environment(home))
    try:
        path = prepare_notebook(home)
    except REFUSALS as trouble:
        sys.exit(str(trouble))
    print(_("Your notebook is {path}. Ctrl+C stops JupyterLab.", path=path), flush=True)

    command = _jupyterlab_command(path.parent, port)
    if os.name == "posix":
        os.execv(sys.executable, command)  # This process becomes JupyterLab, and never returns.
    # Windows cannot replace a process, so there JupyterLab runs as a child.
    with suppress(KeyboardInterrupt):
        sys.exit(subprocess.call(command))


def _jupyterlab_command(folder: Path, port: int | None) -> list[str]:
    """Return the command line that starts JupyterLab in a folder, with this Python."""
    command = [sys.executable, "-m", "jupyterlab", f"--ServerApp.root_dir={folder}"]
    command += _JUPYTERLAB_OPTIONS
    if port:
        command += [f"--ServerApp.port={port}", "--ServerApp.port_retries=0"]
    if not sys.stdout.isatty():
        command.append("--no-browser")
    if os.name == "posix" and os.geteuid() == 0:  # as in a container
        command.append("--allow-root")
    return command


def _kernel_environment(home: Path) -> dict[str, str]:
    """Return the environment in which Jupyter uses this Python, this Tableside and this home."""
    settings = {"TABLESIDE_HOME": str(home), "JUPYTER_PREFER_ENV_PATH": "1"}
    is_clone = (ROOT / "pyproject.toml").exists()
    if is_clone:
        paths = [str(ROOT), os.environ.get("PYTHONPATH", "")]
        settings["PYTHONPATH"] = os.pathsep.join(path for path in paths if path)
    return settings


def prepare_notebook(home: Path) -> Path:
    """Write the example notebook into the home folder, run on today's games, and return its path.

    A copy that the user has changed is left alone.
    """
    path = home / FOLDER / NAME
    if path.exists() and not _is_unchanged(disk.read(path)):
        print(_("Opening your changed copy. Rename it to get a fresh one beside it."))
        return path

    print(
        _("Running the notebook on your games. A long history takes a minute at first."), flush=True
    )
    signature_before = disk.file_signature(path)
    with disk.explaining_write_errors(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    executed = _run_example(path.parent)
    with disk.locked(home):
        # An open JupyterLab may have saved it while ours was running.
        was_saved_meanwhile = disk.file_signature(path) != signature_before
        if not was_saved_meanwhile:
            disk.replace(path, executed)
    return path


def _run_example(folder: Path) -> bytes:
    """Run the example notebook in `folder`, and return its file's bytes, with the cells' output.

    A hash of its cells goes in its metadata, so that a later start can tell if the user edited it.
    """
    import nbformat
    from nbclient import NotebookClient
    from nbformat.sign import NotebookNotary

    notebook = nbformat.read(ROOT / FOLDER / NAME, as_version=4)  # type: ignore[no-untyped-call]
    notebook.metadata["tableside"] = {"cells": _hash_cells(notebook)}
    resources = {"metadata": {"path": str(folder)}}
    # A cell that fails shows why in the notebook, where it can be run again.
    NotebookClient(notebook, resources=resources, allow_errors=True, record_timing=False).execute()
    # JupyterLab strips the styles from output that is not signed.
    NotebookNotary().sign(notebook)  # type: ignore[no-untyped-call]
    return str(nbformat.writes(notebook)).encode()  # type: ignore[no-untyped-call]


def _hash_cells(notebook: Any) -> str:
    """Return a hash of the source of a notebook's cells, by which a user's edit is noticed."""
    sources = ["".join(cell["source"]) for cell in notebook["cells"]]
    # Running the last cell adds an empty one, which is no edit.
    written_sources = [source for source in sources if source]
    return hashlib.sha256(json.dumps(written_sources).encode()).hexdigest()


def _is_unchanged(content: bytes) -> bool:
    """Say whether a notebook file still has the cells that we wrote, so may be replaced.

    We stored their hash in its metadata. A file that cannot be parsed counts as changed.
    """
    try:
        notebook = json.loads(content)
        stored_hash: str = notebook["metadata"]["tableside"]["cells"]
        return stored_hash == _hash_cells(notebook)
    except (ValueError, LookupError, TypeError):
        return False
