"""The folder. All that index.html names is named after its content, so editions never mix."""

import base64
import hashlib
import io
import json
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path

from engine.errors import BadFile
from engine.storage import disk
from engine.text import catalogue
from engine.text.catalogue import _
from ui.table.page import home_screen

from . import packs, page, pyodide
from .packs import ROOT

EDITION = "edition.json"

Files = dict[str, bytes]


def build(folder: Path) -> None:
    """Replaces an earlier edition there, and no other file."""
    earlier = _earlier_edition(folder)
    with tempfile.TemporaryDirectory() as work:
        files = _edition(Path(work))
    listed = {name: {"sha256": _digest(data), "size": len(data)} for name, data in files.items()}
    files["sw.js"] = (ROOT / "ui/pocket/sw.js").read_bytes()
    files[EDITION] = json.dumps({"files": listed}, indent=1).encode()
    for name, data in files.items():
        disk.replace(folder / name, data)
    for path in sorted(earlier - {folder / name for name in files}):
        with suppress(OSError):
            path.unlink()
            for parent in path.relative_to(folder).parents[:-1]:
                (folder / parent).rmdir()


def _earlier_edition(folder: Path) -> set[Path]:
    with suppress(OSError, ValueError, LookupError, TypeError):
        listed = json.loads((folder / EDITION).read_bytes())["files"]
        return {path for path in folder.rglob("*") if path.relative_to(folder).as_posix() in listed}
    if folder.is_file() or any(not name.startswith(".") for name in disk.names_in(folder)):
        refusal = _("{folder} holds something else already. Name a new or an empty folder.")
        raise BadFile(refusal.format(folder=folder))
    return set()


def _digest(data: bytes) -> str:
    return base64.b64encode(hashlib.sha256(data).digest()).decode()


def _edition(work: Path) -> Files:
    stock, tree = pyodide.fetch_pyodide(work), work / "tree"
    with zipfile.ZipFile(stock / pyodide.STANDARD_LIBRARY) as library:
        library.extractall(tree / "lib")
    packs.lay_out_app(tree / "app")
    packs.lay_out_words(tree / "words")
    pyodide.compile_all(stock, tree)

    files: Files = {}

    def add(part: str, group: Files) -> str:
        mark = hashlib.sha256(b"".join(group.values())).hexdigest()[:12]
        files.update({f"{part}-{mark}/{name}": data for name, data in group.items()})
        return f"./{part}-{mark}/"

    ui = ROOT / "ui"
    scripts = sorted([*ui.glob("table/**/client/*.js"), *ui.glob("pocket/client/*.js")])
    client = {script.relative_to(ui).as_posix(): script.read_bytes() for script in scripts}
    runtime = {name: (stock / name).read_bytes() for name in pyodide.RUNTIME}
    # The desk's own, so that words take the same room in both editions.
    font = next(packs.installed("streamlit").rglob("SourceSansVF-Upright*.woff2"))
    parts = {
        "client": add("client", client),
        "font": add("font", {"sans.woff2": font.read_bytes()}) + "sans.woff2",
        "pyodide": add("pyodide", runtime | {pyodide.STANDARD_LIBRARY: _zipped(tree / "lib")}),
    } | {
        name: add(name, {"all.pack": packs.packed(tree / name)}) + "all.pack"
        for name in ("app", "words")
    }
    files |= {name: path.read_bytes() for name, path in home_screen.ICONS.items()}
    files["licences.txt"] = packs.licences().encode("utf-8-sig")  # A host may name no charset.
    modules = [parts["client"] + name for name in client if name.startswith("table/")]
    with catalogue.speaking(catalogue.ENGLISH):  # whatever the terminal speaks
        files[home_screen.MANIFEST] = json.dumps(home_screen.build_manifest("./")).encode()
        files["index.html"] = page.html(parts, modules).encode()
    return files


def _zipped(tree: Path) -> bytes:
    """With no dates, so that the same files give the same bytes."""
    made = io.BytesIO()
    with zipfile.ZipFile(made, "w") as archive:
        for name, data in packs.files_in(tree).items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return made.getvalue()
