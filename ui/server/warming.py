"""Loading what History needs before anyone asks for it, in moments when nobody taps."""

import gc
import sys
import threading
import time
from collections.abc import Callable
from functools import cache
from importlib import import_module

from ..table import templates

# Each is a step, and loads only what the earlier ones have not. Our own modules are left to the
# page: two threads that import one package by different modules can meet it half made.
_LIBRARIES = ("numpy", "pyarrow", "pyarrow.compute", "pandas", "babel.dates", "babel.numbers")
_TEMPLATES = (
    "history/bar.html",
    "history/evenings.html",
    "history/macros.html",
    "history/evening.html",
    "history/season_panels.html",
    "history/evening_list.html",
)
_FIRST_PAGE_SECONDS = 1.5
_QUIET_SECONDS = 0.25
# A screen that only polls uses less processor time than this in a quiet spell, and a tap more.
_PROCESSOR_SECONDS_OF_A_TAP = 0.004


@cache  # Not for speed: every page calls this, and only the first call may start the thread.
def warm_up() -> None:
    """Start loading History's libraries and templates in the background, and return at once."""
    # Altair imports jsonschema, which imports this module if JupyterLab has installed it. That
    # takes a second, and charts do not need it. None in sys.modules makes it count as missing.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    threading.Thread(target=_load_in_steps, name="warm-up", daemon=True).start()


def _load_in_steps() -> None:
    """Load History's libraries and templates ahead of need, so that it opens quickly.

    Each waits for a moment when nobody taps, after the first page is up.
    """
    time.sleep(_FIRST_PAGE_SECONDS)
    # These are imported by name since each is a step to schedule. Nothing here uses them.
    for library in _LIBRARIES:
        _run_when_quiet(import_module, library)
    for template in _TEMPLATES:
        _run_when_quiet(templates.preload, template)
    _run_when_quiet(import_module, "altair")  # Last, since History's first screen has no chart.


def _run_when_quiet(load: Callable[[str], object], name: str) -> None:
    """Wait until nobody taps, and then call `load(name)` with the garbage collector off."""
    _wait_for_quiet()
    # Measured: a full collection over pandas and Altair stops every thread for 90 ms.
    gc.disable()
    try:
        load(name)
    finally:
        gc.freeze()  # What is loaded stays, so no later collection needs to look at it.
        gc.enable()


def _wait_for_quiet() -> None:
    """Return once the whole process has been nearly idle for a moment, so nobody is tapping."""
    while True:
        before = time.process_time()
        time.sleep(_QUIET_SECONDS)
        processor_seconds = time.process_time() - before
        if processor_seconds < _PROCESSOR_SECONDS_OF_A_TAP:
            return
