"""The home folder, its lock, and writes that happen either whole or not at all.

To replace `history.csv`, we write the temporary file `.history.csv.new`, flush it to the drive, and
rename it over the old file. A crash thus leaves the old file or the new one. An error of the
operating system is raised as DiskTrouble, with a sentence for the player.
"""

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
from typing import TYPE_CHECKING, NamedTuple

from ..errors import DiskTrouble
from ..sheets import cells, csv_sheet, encoding
from ..text.catalogue import N_, _
from .upgrades import old_layout

if TYPE_CHECKING:
    from filelock import BaseFileLock

HomeLike = str | os.PathLike[str] | None
LOCK = "tableside.lock"
_CANNOT_READ = N_("Cannot read {path}: {cause}.")
_LOCK_TIMEOUT_SECONDS = 30
# In seconds. On Windows a virus scanner or a sync tool may hold a file for a moment.
_WAITS_FOR_A_HELD_FILE = (0.01, 0.03, 0.1, 0.2) if sys.platform == "win32" else ()
# Beyond so many files, one flush of everything is quicker than one for each.
_MANY_FILES = 200
thread_lock = threading.RLock()


class FileSignature(NamedTuple):
    """What the file system says of a file. It differs whenever the file has changed."""

    modified_ns: int
    size: int
    inode: int


def home_folder(home: HomeLike = None) -> Path:
    """Return the absolute path of `home`, else of TABLESIDE_HOME, else of the user data folder."""
    from platformdirs import user_data_path  # The pocket edition does not have this package.

    chosen = home or os.environ.get("TABLESIDE_HOME")
    folder = chosen or user_data_path("tableside", appauthor=False)
    return Path(folder).expanduser().absolute()


@contextmanager
def locked(home: Path) -> Iterator[None]:
    """Hold the home folder's lock, so that one thread of one process writes at a time.

    The folder is made if it is missing. A thread that holds the lock may take it again.
    """
    with thread_lock, ExitStack() as held_locks:
        with _explaining_errors(N_("Cannot write to the home folder {path}: {cause}."), home):
            home.mkdir(parents=True, exist_ok=True)
            try:
                if sys.platform != "emscripten":  # No other process sees the pocket's files.
                    held_locks.enter_context(_file_lock(home).acquire(poll_interval=0.01))
            except TimeoutError:
                refusal = _("Another Tableside is busy writing to {home}.", home=home)
                raise DiskTrouble(refusal) from None
        yield


# Cached because only the same FileLock object can be taken again by the thread that holds it.
@cache
def _file_lock(home: Path) -> "BaseFileLock":
    """Return the lock that keeps other processes from writing to this home folder."""
    from filelock import FileLock  # The pocket edition does not have this package.

    old_layout.remove_old_lock(home)
    return FileLock(home / LOCK, timeout=_LOCK_TIMEOUT_SECONDS)


def explaining_write_errors(path: Path) -> AbstractContextManager[None]:
    """Return a context in which any OSError is raised as DiskTrouble: "Cannot write PATH: …"."""
    return _explaining_errors(N_("Cannot write {path}: {cause}."), path)


@contextmanager
def _explaining_errors(message: str, path: Path) -> Iterator[None]:
    """Raise any OSError of the block as DiskTrouble, filling in the message's path and cause."""
    try:
        yield
    except DiskTrouble:
        raise
    except OSError as error:
        raise DiskTrouble(_(message, path=path, cause=_describe_cause(error, path))) from error


def _describe_cause(error: OSError, path: Path) -> str:
    """Say why a file operation failed and what the player can do, as the end of a sentence."""
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return _("the disk is full. Free some space")
    if isinstance(error, PermissionError) and path.is_file():
        return _("it is locked or read-only. If a spreadsheet has it open, close it there")
    if isinstance(error, PermissionError) or error.errno == errno.EROFS:
        return _("the folder is read-only. Allow writing, or choose another with --home")
    if isinstance(error, NotADirectoryError | FileExistsError):
        return _("a file stands where a folder should be. Choose another with --home")
    return (error.strerror or str(error)).lower()


def read(path: Path) -> bytes:
    """Return a file's bytes. A missing file reads as empty."""
    with _explaining_errors(_CANNOT_READ, path):
        try:
            return path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return b""


def list_folder(folder: Path) -> list[str]:
    """Return the sorted names of all that a folder holds. A missing folder holds nothing."""
    with _explaining_errors(_CANNOT_READ, folder):
        if not folder.is_dir():
            return []
        # Measured: 10,000 names take 5 ms with os.listdir, and 10 ms with Path.iterdir.
        return sorted(os.listdir(folder))  # noqa: PTH208


def file_signature(path: Path) -> FileSignature | None:
    """Return a value that changes whenever the file does, or None if the file is missing."""
    try:
        status = path.stat()
    except OSError:
        return None
    return FileSignature(status.st_mtime_ns, status.st_size, status.st_ino)


def encode_with_bom(text: str) -> bytes:
    """Encode CSV text as UTF-8 with a byte-order mark, without which Excel misreads it."""
    return text.encode("utf-8-sig", "replace")


def format_csv(header: Sequence[str], rows: Iterable[Sequence[str]]) -> bytes:
    """Return a CSV file of these rows, with each cell guarded against a spreadsheet running it."""
    guarded_rows = [list(map(cells.guard, row)) for row in rows]
    return encode_with_bom(csv_sheet.write([header, *guarded_rows]))


def parse_csv(data: bytes) -> list[list[str]]:
    """Return the filled rows below the header of a small file that `format_csv` wrote.

    The apostrophes that kept a spreadsheet from converting a cell are removed.
    """
    text = encoding.decode(data)
    if not text.strip():
        return []
    sheet = csv_sheet.read(text, _score_any_filled_row)
    return [list(map(cells.parse_text, row)) for row in sheet.rows if any(row)]


def _score_any_filled_row(row: list[str]) -> int:
    """Score a row as a possible header, for `csv_sheet.read`, in a file with no title.

    Every filled row gets the same passing score, so the first is taken for the header.
    """
    return csv_sheet.FEWEST_KNOWN_HEADINGS if any(row) else 0


def replace(path: Path, data: bytes) -> None:
    """Write a file whole, or leave it as it was. In a home folder, call with the lock held."""
    _replace_and_remove({path: data}, to_remove=())


def replace_all(files: Mapping[Path, bytes]) -> None:
    """Write several files in their order. A file that is given no bytes is removed.

    All are written to temporary files before any is put in place, so a full disk leaves every one
    as it was.
    """
    to_remove = {path for path, data in files.items() if not data}
    _replace_and_remove(files, to_remove)


def _replace_and_remove(files: Mapping[Path, bytes], to_remove: Collection[Path]) -> None:
    """Replace these files in their order, but delete those of them that are in `to_remove`.

    Every new content goes to a temporary file before the first file is replaced, so that a full
    disk changes nothing. After an error, the temporary files that are left are deleted.
    """
    syncs_all_at_once = len(files) > _MANY_FILES and hasattr(os, "sync")
    targets = {path: _follow_link(path) for path in files if path not in to_remove}
    temporary_files = {
        path: target.with_name(f".{target.name}.new") for path, target in targets.items()
    }
    try:
        for path, temporary in temporary_files.items():
            with explaining_write_errors(path):
                _write_temporary_file(
                    temporary, files[path], targets[path], sync=not syncs_all_at_once
                )
        if syncs_all_at_once:
            os.sync()
        for path in files:
            if path in to_remove:
                remove(path)
                continue
            with explaining_write_errors(path):
                _rename(temporary_files[path], targets[path])
            if not syncs_all_at_once:
                _sync_folder(targets[path].parent)
    except OSError:
        for temporary in temporary_files.values():
            with suppress(OSError):
                temporary.unlink()
        raise
    if syncs_all_at_once:
        os.sync()


def _follow_link(path: Path) -> Path:
    """Return the file that a symbolic link points to, so that replacing it keeps the link."""
    return Path(os.path.realpath(path)) if path.is_symlink() else path


def _write_temporary_file(temporary: Path, data: bytes, target: Path, sync: bool) -> None:
    """Write the temporary file that is to replace `target`, with the permissions of `target`.

    With `sync`, wait until it is on the drive. A caller with many files flushes them all at once.
    """
    temporary.parent.mkdir(parents=True, exist_ok=True)
    old_layout.make_leftover_file_writable(temporary)
    with temporary.open("wb") as file:
        file.write(data)
        if sync:
            file.flush()
            _sync_file(file.fileno())
    with suppress(OSError):
        # Always writable, since Windows cannot remove or replace a file that is not.
        temporary.chmod(target.stat().st_mode | stat.S_IWUSR)


def _rename(path: Path, target: Path) -> None:
    """Rename a file over `target`. On Windows, try again a few times while either is held open."""
    for seconds in _WAITS_FOR_A_HELD_FILE:
        with suppress(PermissionError):
            path.replace(target)
            return
        time.sleep(seconds)
    path.replace(target)


def require_replaceable(path: Path) -> None:
    """Raise DiskTrouble if a file cannot be replaced, as while Excel on Windows has it open.

    The test is to rename the file onto itself, which changes nothing.
    """
    with explaining_write_errors(path), suppress(FileNotFoundError):
        target = _follow_link(path)
        _rename(target, target)
        if sys.platform == "win32":  # There a read-only file cannot be replaced either.
            target.open("r+b").close()


def append(path: Path, data: bytes) -> None:
    """Add bytes to the end of a file, and flush them. After an error the file is as it was."""
    with explaining_write_errors(path), path.open("ab", buffering=0) as file:
        size_before = file.tell()
        try:
            while data:
                bytes_written = file.write(data)
                data = data[bytes_written:]
            _sync_file(file.fileno())
        except OSError:
            file.truncate(size_before)
            raise


def move(path: Path, target: Path) -> None:
    """Move a file so that the move outlasts a power cut. The target's folder is made if missing."""
    with _explaining_errors(N_("Cannot move {path}: {cause}."), path):
        target.parent.mkdir(parents=True, exist_ok=True)
        _rename(path, target)
    _sync_folder(target.parent)


def remove(path: Path) -> None:
    """Delete a file, if it is there."""
    with explaining_write_errors(path):
        path.unlink(missing_ok=True)


def _sync_file(descriptor: int) -> None:
    """Wait until an open file's data is on the drive, so that it outlasts a power cut."""
    if sys.platform == "darwin":  # There fsync leaves the data in the drive's cache.
        import fcntl

        with suppress(OSError):  # A network share may not know the request.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _sync_folder(folder: Path) -> None:
    """Make a rename outlast a power cut. Windows cannot open a folder, and does not need to."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync_file(descriptor)
        finally:
            os.close(descriptor)
