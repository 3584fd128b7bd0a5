"""The home folder, its lock, and writes that either happen whole or not at all."""

import errno
import os
import stat
import sys
import threading
import time
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import DiskTrouble
from ..sheets import cells, csv_sheet, encoding
from ..text.catalogue import N_, _
from .upgrades import old_layout

if TYPE_CHECKING:
    from filelock import BaseFileLock

HomeLike = str | os.PathLike[str] | None
_READING = N_("Cannot read {path}: {cause}.")
LOCK = "tableside.lock"
_PATIENCE_SECONDS = 30
# On Windows a virus scanner or a sync tool may hold a file for a moment.
_WAITS_FOR_A_HELD_FILE = (0.01, 0.03, 0.1, 0.2) if sys.platform == "win32" else ()
# Beyond so many files, one flush of everything is quicker than one for each.
_MANY_FILES = 200
one_thread_at_a_time = threading.RLock()


def home_folder(home: HomeLike = None) -> Path:
    from platformdirs import user_data_path  # The pocket edition has none, nor filelock.

    chosen = home or os.environ.get("TABLESIDE_HOME") or user_data_path("tableside", False)
    return Path(chosen).expanduser().absolute()


@contextmanager
def _explained(refusal: str, path: Path) -> Iterator[None]:
    """Turn the system's errors into a sentence."""
    try:
        yield
    except DiskTrouble:
        raise
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            cause = _("the disk is full. Free some space")
        elif isinstance(error, PermissionError) and path.is_file():
            cause = _("it is locked or read-only. If a spreadsheet has it open, close it there")
        elif isinstance(error, PermissionError) or error.errno == errno.EROFS:
            cause = _("the folder is read-only. Allow writing, or choose another with --home")
        elif isinstance(error, NotADirectoryError | FileExistsError):
            cause = _("a file stands where a folder should be. Choose another with --home")
        else:
            cause = (error.strerror or str(error)).lower()
        raise DiskTrouble(_(refusal, path=path, cause=cause)) from error


@cache
def _lock_of(home: Path) -> "BaseFileLock":
    from filelock import FileLock

    old_layout.remove_old_lock(home)
    return FileLock(home / LOCK, timeout=_PATIENCE_SECONDS)


@contextmanager
def locked(home: Path) -> Iterator[None]:
    """One writer at a time, among threads and processes. A holder may enter again."""
    with one_thread_at_a_time, ExitStack() as held:
        with _explained(N_("Cannot write to the home folder {path}: {cause}."), home):
            home.mkdir(parents=True, exist_ok=True)
            try:
                if sys.platform != "emscripten":  # There the files are this process's alone.
                    held.enter_context(_lock_of(home).acquire(poll_interval=0.01))
            except TimeoutError:
                busy = _("Another Tableside is busy writing to {home}.", home=home)
                raise DiskTrouble(busy) from None
        yield


def explained_writing(path: Path) -> AbstractContextManager[None]:
    return _explained(N_("Cannot write {path}: {cause}."), path)


def read(path: Path) -> bytes:
    """A file that is not there reads as empty."""
    with _explained(_READING, path):
        try:
            return path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return b""


def names_in(folder: Path) -> list[str]:
    with _explained(_READING, folder):
        return sorted(os.listdir(folder)) if folder.is_dir() else []  # noqa: PTH208  # 10× quicker


def stamp(path: Path) -> tuple[int, ...] | None:
    """Differs whenever the file has changed."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def encode(text: str) -> bytes:
    """Excel takes a CSV file for UTF-8 only if it starts with a byte-order mark."""
    return text.encode("utf-8-sig", "replace")


def as_csv(header: Sequence[str], rows: Iterable[Sequence[str]]) -> bytes:
    return encode(csv_sheet.write([header, *(list(map(cells.guard, row)) for row in rows)]))


def rows_in(data: bytes) -> list[list[str]]:
    """The reverse of `as_csv`, without the header."""
    text = encoding.decode(data)
    rows = csv_sheet.read(text, lambda row: 2 * any(row)).rows if text.strip() else []
    return [list(map(cells.text, row)) for row in rows if any(row)]


def _behind_links(path: Path) -> Path:
    return Path(os.path.realpath(path)) if path.is_symlink() else path


def replace(path: Path, data: bytes) -> None:
    """Write a file whole, or leave it as it was. In a home folder, call with the lock held."""
    _replace_and_remove({path: data}, removed=())


def replace_all(files: Mapping[Path, bytes]) -> None:
    """Write files in their order, and remove those with no bytes.

    All are drafted before any is put in place, so a full disk leaves every one as it was.
    """
    _replace_and_remove(files, removed={path for path, data in files.items() if not data})


def _replace_and_remove(files: Mapping[Path, bytes], removed: Collection[Path]) -> None:
    in_bulk = len(files) > _MANY_FILES and hasattr(os, "sync")
    targets = {path: _behind_links(path) for path in files if path not in removed}
    drafts = {path: real.with_name(f".{real.name}.new") for path, real in targets.items()}
    try:
        for path, draft in drafts.items():
            with explained_writing(path):
                _write_draft(draft, files[path], like=targets[path], sync=not in_bulk)
        if in_bulk:
            os.sync()
        for path in files:
            if path in removed:
                remove(path)
                continue
            with explained_writing(path):
                _rename(drafts[path], targets[path])
            if not in_bulk:
                _sync_folder(targets[path].parent)
    except OSError:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
        raise
    if in_bulk:
        os.sync()


def remove(path: Path) -> None:
    with explained_writing(path):
        path.unlink(missing_ok=True)


def _write_draft(draft: Path, data: bytes, like: Path, sync: bool) -> None:
    """Write a draft, with the permissions of the file that it is to replace."""
    draft.parent.mkdir(parents=True, exist_ok=True)
    with suppress(OSError):
        draft.chmod(stat.S_IRUSR | stat.S_IWUSR)  # An earlier release may have left it read-only.
    with draft.open("wb") as file:
        file.write(data)
        if sync:
            file.flush()
            _sync(file.fileno())
    with suppress(OSError):
        # Always writable, for Windows cannot remove or replace a draft that is not.
        draft.chmod(like.stat().st_mode | stat.S_IWUSR)


def _rename(path: Path, target: Path) -> None:
    for wait in _WAITS_FOR_A_HELD_FILE:
        with suppress(PermissionError):
            path.replace(target)
            return
        time.sleep(wait)
    path.replace(target)


def require_free(path: Path) -> None:
    """Raise as `replace` would for a file that is held open on Windows, without writing a draft."""
    with explained_writing(path), suppress(FileNotFoundError):
        real = _behind_links(path)
        _rename(real, real)
        if sys.platform == "win32":  # There a read-only file cannot be replaced either.
            real.open("r+b").close()


def append(path: Path, data: bytes) -> None:
    with explained_writing(path), path.open("ab", buffering=0) as file:
        size = file.tell()
        try:
            while data:
                data = data[file.write(data) :]
            _sync(file.fileno())
        except OSError:
            file.truncate(size)
            raise


def move(path: Path, target: Path) -> None:
    with _explained(N_("Cannot move {path}: {cause}."), path):
        target.parent.mkdir(parents=True, exist_ok=True)
        _rename(path, target)
    _sync_folder(target.parent)


def _sync(handle: int) -> None:
    """On macOS, fsync leaves the data in the drive's own cache."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # A network share may not know the request.
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    os.fsync(handle)


def _sync_folder(folder: Path) -> None:
    """Make a rename outlast a power cut. Windows cannot open a folder, and does not need to."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            _sync(handle)
        finally:
            os.close(handle)
