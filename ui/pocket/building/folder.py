"""Writing the pocket's folder.

Each part of the app lies in a subfolder that is named after its content, such as app-3fa91c0b77d2/,
and index.html names those. So the files of two builds never mix, and an update downloads only
the parts that have changed. edition.json lists every file for client/offline_cache.js.
"""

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

FILE_LIST = "edition.json"

# Each file's content, by its path in the folder.
Files = dict[str, bytes]


def build(folder: Path) -> None:
    """Write the pocket edition into a folder. It replaces an earlier build, and no other file."""
    earlier_paths = _find_earlier_build(folder)
    with tempfile.TemporaryDirectory() as work_folder:
        files = _build_offline_files(Path(work_folder))
    listing = {name: {"sha256": _hash(data), "size": len(data)} for name, data in files.items()}
    files["sw.js"] = (ROOT / "ui/pocket/sw.js").read_bytes()
    files[FILE_LIST] = json.dumps({"files": listing}, indent=1).encode()
    for name, data in files.items():
        disk.replace(folder / name, data)
    new_paths = {folder / name for name in files}
    for path in sorted(earlier_paths - new_paths):
        _remove_with_empty_parents(path, folder)


def _find_earlier_build(folder: Path) -> set[Path]:
    """Return the files that an earlier build of the pocket left in a folder, going by its own list.

    Those that the new build lacks will be deleted. Raises BadFile if the folder has no such list
    and is not empty, since it then holds someone else's files.
    """
    with suppress(OSError, ValueError, LookupError, TypeError):
        listed = json.loads((folder / FILE_LIST).read_bytes())["files"]
        return {path for path in folder.rglob("*") if path.relative_to(folder).as_posix() in listed}
    if folder.is_file() or _has_visible_files(folder):
        refusal = _("{folder} holds something else already. Name a new or an empty folder.")
        raise BadFile(refusal.format(folder=folder))
    return set()


def _has_visible_files(folder: Path) -> bool:
    """Say whether a folder holds anything whose name does not start with a dot.

    If so, and it is no earlier build, the pocket is not written there. A folder that has only a
    .git in it counts as empty.
    """
    return any(not name.startswith(".") for name in disk.list_folder(folder))


def _remove_with_empty_parents(path: Path, folder: Path) -> None:
    """Delete a file if possible, and then each subfolder of `folder` that this leaves empty."""
    with suppress(OSError):  # which also ends the loop, at the first folder that is not empty
        path.unlink()
        for parent in path.relative_to(folder).parents[:-1]:
            (folder / parent).rmdir()


def _hash(data: bytes) -> str:
    """Return a file's SHA-256 in Base64, against which the browser checks its download."""
    return base64.b64encode(hashlib.sha256(data).digest()).decode()


def _build_offline_files(work_folder: Path) -> Files:
    """Build every file of the pocket that a device stores for offline use, and return them by path.

    They are the page, its scripts, font and icons, Pyodide, and two archives: our Python ("app"),
    and the clue check's data ("words").
    """
    pyodide_folder = pyodide.fetch_pyodide(work_folder)
    compiled = work_folder / "tree"
    _compile_python(pyodide_folder, compiled)

    scripts = _read_client_scripts()
    runtime = {name: (pyodide_folder / name).read_bytes() for name in pyodide.RUNTIME}
    runtime[pyodide.STANDARD_LIBRARY] = _zip_folder(compiled / "lib")
    # The desk's own font, so that words take the same room here as on the server.
    font = next(packs.installed_path("streamlit").rglob("SourceSansVF-Upright*.woff2"))

    files: Files = {}
    part_urls = {
        "client": _add_part(files, "client", scripts),
        "font": _add_part(files, "font", {"sans.woff2": font.read_bytes()}) + "sans.woff2",
        "pyodide": _add_part(files, "pyodide", runtime),
    }
    for part in ("app", "words"):
        pack = packs.pack_folder(compiled / part)
        part_urls[part] = _add_part(files, part, {"all.pack": pack}) + "all.pack"

    for name, icon in home_screen.ICONS.items():
        files[name] = icon.read_bytes()
    # With a byte order mark, since a web server may name no charset.
    files["licences.txt"] = packs.collect_licences().encode("utf-8-sig")
    preloaded = [part_urls["client"] + name for name in scripts if name.startswith("table/")]
    with catalogue.using_language(catalogue.ENGLISH):  # whatever the terminal speaks
        files[home_screen.MANIFEST] = json.dumps(home_screen.build_manifest("./")).encode()
        files["index.html"] = page.render_page(part_urls, preloaded).encode()
    return files


def _compile_python(pyodide_folder: Path, target: Path) -> None:
    """Fill a folder with all the pocket's Python, as bytecode, so that a tablet compiles none.

    lib/ gets the standard library, app/ our code and libraries, and words/ the clue check's data.
    """
    with zipfile.ZipFile(pyodide_folder / pyodide.STANDARD_LIBRARY) as standard_library:
        standard_library.extractall(target / "lib")
    packs.copy_app(target / "app")
    packs.copy_word_data(target / "words")
    pyodide.compile_all(pyodide_folder, target)


def _read_client_scripts() -> Files:
    """Return the table's and the pocket's JavaScript modules, by their paths under ui/."""
    ui = ROOT / "ui"
    scripts = sorted([*ui.glob("table/**/client/*.js"), *ui.glob("pocket/client/*.js")])
    return {script.relative_to(ui).as_posix(): script.read_bytes() for script in scripts}


def _add_part(files: Files, part: str, part_files: Files) -> str:
    """Add one part of the app, such as "client", to `files`, and return its subfolder's URL.

    That is named after the content, as in client-3fa91c0b77d2/. So the files of two builds never
    mix, and an update downloads only the parts that have changed.
    """
    content_hash = hashlib.sha256(b"".join(part_files.values())).hexdigest()[:12]
    subfolder = f"{part}-{content_hash}"
    for name, data in part_files.items():
        files[f"{subfolder}/{name}"] = data
    return f"./{subfolder}/"


def _zip_folder(folder: Path) -> bytes:
    """Return a folder as a zip file with no dates, so that the same files give the same bytes.

    Pyodide loads its standard library from a zip. If that is unchanged, an update need not download
    it again.
    """
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in packs.read_files(folder).items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
