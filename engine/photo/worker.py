"""Reading photos in a process of its own, for a server that must go on answering taps.

The packages' import, their memory and their crashes all stay there. It runs at a low priority,
and ends when it has been idle for a while or when its parent goes.
"""

import logging
import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress

from .limits import PhotoRefused, RefusalCause
from .scan_result import Scan

_IDLE_SECONDS = 600
_LONGEST_SCAN_SECONDS = 120
_NICENESS = 5

# `multiprocessing` would run the parent's main script again, and that is Streamlit's.
_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class PhotoWorker:
    """The server's handle on the process that reads photos. Requests and answers are pickled."""

    def __init__(self) -> None:
        """Make the handle only. The process starts when it is first needed."""
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._deadline: threading.Timer | None = None

    def warm_up(self) -> None:
        """Start loading the networks while the player is still aiming the camera."""
        if not self._lock.acquire(blocking=False):
            return  # A photo is being read, so the process is running.
        try:
            with suppress(OSError):  # `scan` will meet the same error, and report it.
                self._keep_running(_IDLE_SECONDS)
        finally:
            self._lock.release()

    def scan(self, content: bytes, language: str) -> Scan:
        """Read a photo in the worker process and wait for its cards, or raise PhotoRefused.

        Photos are read one at a time. A process that crashes or hangs is replaced at the next one.
        """
        with self._lock:
            try:
                process = self._keep_running(_LONGEST_SCAN_SECONDS)
                assert process.stdin and process.stdout
                pickle.dump((content, language), process.stdin)
                process.stdin.flush()
                answer: Scan | RefusalCause = pickle.load(process.stdout)
                self._keep_running(_IDLE_SECONDS)
            except (OSError, EOFError, pickle.UnpicklingError):
                self.stop()
                answer = RefusalCause.READER_FAILED
        if isinstance(answer, RefusalCause):
            raise PhotoRefused(answer)
        return answer

    def stop(self) -> None:
        """Kill the worker process, if there is one, and cancel its deadline."""
        if self._deadline:
            self._deadline.cancel()
        process = self._process
        if process:
            self._process = None
            process.kill()
            with suppress(OSError), process:  # Leaving it closes the pipes and reaps the process.
                pass

    def _keep_running(self, seconds: float) -> subprocess.Popen[bytes]:
        """Return the worker process, starting it if need be, and set it to end in `seconds`.

        That one deadline ends both a scan that hangs and a process that has long been idle.
        """
        if self._deadline:
            self._deadline.cancel()
        # A process that has ended is cleared away, and replaced.
        if self._process is None or self._process.poll() is not None:
            self.stop()
            self._process = subprocess.Popen(
                [sys.executable, "-c", _PROGRAM, *sys.path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,  # Ctrl+C is for the server. This ends when its pipe does.
            )
        self._deadline = threading.Timer(seconds, self._process.terminate)
        self._deadline.daemon = True
        self._deadline.start()
        return self._process


def serve() -> None:
    """Be the worker process: answer each photo on standard input, until the parent closes it."""
    # Whatever a library prints must not land among the answers.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb", buffering=0)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    if sys.platform != "win32":
        os.nice(_NICENESS)
    from . import readers

    readers.preload()
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            content, language = pickle.load(sys.stdin.buffer)
            pickle.dump(_scan_or_refuse(content, language), answers)


def _scan_or_refuse(content: bytes, language: str) -> Scan | RefusalCause:
    """Return a photo's cards, or why it is refused, in the worker process.

    The cause is returned, not raised, so that the server can word it in its player's language.
    """
    from .scanning import scan_photo

    try:
        return scan_photo(content, language)
    except PhotoRefused as refusal:
        return refusal.cause
    except Exception:
        logging.getLogger(__name__).exception("A photo could not be read")
        return RefusalCause.READER_FAILED
