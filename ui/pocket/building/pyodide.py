"""Pyodide from npm, and compiling with it, since bytecode suits one version of Python alone."""

import shutil
import subprocess
from pathlib import Path

from engine.errors import BadFile
from engine.text.catalogue import _

# Some releases have broken on iOS, so a new one is tried before it is taken.
VERSION = "314.0.8"
RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
STANDARD_LIBRARY = "python_stdlib.zip"
_LINES_OF_A_COMPLAINT = 6


def _run(program: str, *arguments: str | Path, folder: Path) -> None:
    if not (found := shutil.which(program)):
        raise BadFile(
            _(
                "The pocket edition is built with Node.js 18 or newer and its npm, but {program} "
                "is not installed. Get both from nodejs.org.",
                program=program,
            )
        )
    done = subprocess.run(
        [found, *arguments], cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        said = (done.stdout + done.stderr).strip().splitlines()[-_LINES_OF_A_COMPLAINT:]
        failure = _("{program} could not prepare Pyodide {version}. It said:")
        raise BadFile("\n".join([failure.format(program=program, version=VERSION), *said]))


def fetch_pyodide(folder: Path) -> Path:
    """The package as npm has it, somewhere in `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    quietly = ("--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline")
    _run("npm", "install", "--prefix", ".", *quietly, f"pyodide@{VERSION}", folder=folder)
    return folder / "node_modules" / "pyodide"


def compile_all(pyodide: Path, tree: Path) -> None:
    """Each module under `tree` gives way to its bytecode."""
    _run("node", Path(__file__).with_name("compile.mjs"), pyodide, tree, folder=tree)
    for source in list(tree.rglob("*.py")):
        source.unlink()
