"""The Python that a pocket runs, in two packs. A pack is a whole folder in one compressed file.

The app pack has our code and its libraries. The words pack has the clue check's data, which is
large and so is loaded later.
"""

import gzip
import json
import shutil
from collections.abc import Iterable
from importlib import metadata, util
from pathlib import Path

from engine.text import catalogue, shipped
from ui.table import templates

ROOT = shipped.DATA.parent
# Each is pure Python, or has a pure stand-in for what is not. They come from this installation.
_APP_LIBRARIES = ["jinja2", "markupsafe", "babel", "yaml", "dateutil", "defusedxml"]
if util.find_spec("six"):  # dateutil 2.9 needs six, and brings it. Later ones do not.
    _APP_LIBRARIES.append("six")
_WORD_LIBRARIES = ("pymorphy3", "dawg_python", "pymorphy3_dicts_ru")
_OUR_CODE = ("engine", "ui/__init__.py", "ui/table", "ui/pocket")
_LEFT_OUT = (
    # Pyodide has no use for these.
    *("__pycache__", "*.so", "*.pyd", "*.c", "*.pyi", "*.tar.gz"),
    # Babel's tools, and its data for every locale. Ours are copied one by one.
    *("messages", "locale-data"),
    # pymorphy3 is not asked which reading is likeliest.
    "p_t_given_w.intdawg",
    # The page has the scripts and the icons, and a pocket builds no other.
    *("client", "icons", "sw.js", "building"),
)


def installed_path(module: str) -> Path:
    """Return the folder of an installed package, or the file of an installed module.

    The pocket's build copies its libraries and its font from there.
    """
    spec = util.find_spec(module)
    assert spec and spec.origin
    is_package = bool(spec.submodule_search_locations)
    return Path(spec.origin).parent if is_package else Path(spec.origin)


def copy_app(target: Path) -> None:
    """Fill a folder with what the table needs in a pocket: code, libraries, templates and texts."""
    _copy_libraries(_APP_LIBRARIES, target)
    _copy_babel_locales(target)
    sources = [ROOT / name for name in _OUR_CODE]
    sources += shipped.DATA.glob("*.yaml")
    for source in sources:
        _copy(source, target / source.relative_to(ROOT))

    # Templates and translations go compiled, so that a tablet need not do that at each start.
    templates.compile_into(target / templates.COMPILED.relative_to(ROOT))
    for template in list(target.glob("ui/**/*.html")):
        template.unlink()
    locale_folder = target / "data/locale"
    locale_folder.mkdir()
    for code in catalogue.languages():
        if code != catalogue.ENGLISH:
            (locale_folder / f"{code}.mo").write_bytes(catalogue.compile_catalogue(code))


def copy_word_data(target: Path) -> None:
    """Fill a folder with the clue check's word lists, and the libraries for Russian words.

    They are large, so the pocket loads them later than the rest of the app.
    """
    _copy_libraries(_WORD_LIBRARIES, target)
    _copy(shipped.DATA / "words", target / "data/words")


def _copy_babel_locales(target: Path) -> None:
    """Copy into the pocket Babel's data for our languages, and the locales that those inherit from.

    The data for all other locales is left out, to keep the download small.
    """
    codes = {"root"}  # Every locale inherits from "root", and one like "pt_BR" from "pt" too.
    for code in catalogue.languages():
        codes.add(code)
        codes.add(code.partition("_")[0])
    for code in codes:
        name = f"locale-data/{code}.dat"
        _copy(installed_path("babel") / name, target / "babel" / name)


def _copy_libraries(modules: Iterable[str], target: Path) -> None:
    """Copy these installed packages and modules into a folder, to be shipped in the pocket."""
    for module in modules:
        source = installed_path(module)
        _copy(source, target / source.name)


def _copy(source: Path, target: Path) -> None:
    """Copy a file, or a folder without what a pocket does not need."""
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, target, ignore=shutil.ignore_patterns(*_LEFT_OUT))
    else:
        shutil.copyfile(source, target)


def read_files(folder: Path) -> dict[str, bytes]:
    """Return the content of every file under a folder, by its path there, in sorted order."""
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def pack_folder(folder: Path) -> bytes:
    """Return a folder as a pack, the archive in which a pocket downloads its Python.

    A pack is a line of JSON with names and sizes, and then the files, all gzipped. A browser can
    decompress gzip itself, but not a zip. client/files.js reads it.
    """
    files = read_files(folder)
    index = json.dumps([[name, len(data)] for name, data in files.items()])
    content = b"".join([index.encode(), b"\n", *files.values()])
    return gzip.compress(content, compresslevel=6, mtime=0)


def collect_licences() -> str:
    """Return the licences of all in a pocket that is others' work. They must go with every copy."""
    # Those that do not come with an installed package are stored in this repository.
    stored = sorted(Path(__file__).with_name("licences").glob("*.txt"))
    stored.append(shipped.DATA / "words/LICENSE-wordnet.txt")
    licences = [path.read_text(encoding="utf-8") for path in stored]

    distributions_by_module = metadata.packages_distributions()
    distributions: set[str] = set()
    for module in (*_APP_LIBRARIES, *_WORD_LIBRARIES):
        distributions.update(distributions_by_module[module])
    licences += [_read_licence(name) for name in sorted(distributions)]
    return f"\n\n{'=' * 72}\n\n".join(licences)


def _read_licence(distribution: str) -> str:
    """Return an installed distribution's name and version, its licence, and its licence files."""
    package = metadata.distribution(distribution)
    terms = package.metadata.get_all("License-Expression") or package.metadata.get_all("License")
    files = [file for file in package.files or () if file.name.startswith("LICEN")]
    texts = [file.read_text(encoding="utf-8") for file in files]
    return "\n\n".join([f"{package.name} {package.version}", *(terms or []), *texts])
