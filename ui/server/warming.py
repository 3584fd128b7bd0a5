"""Loading what History needs before anyone asks for it, in moments when nobody taps."""

import gc
import sys
import threading
import time
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module

from ..table import templates

# Each is a step, and loads only what the earlier ones have not. Our own modules are left to the
# page: two threads that enter one package by different doors can meet it half made.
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
_TAP_SECONDS = 0.004


@cache
def warm_up() -> None:
    """Returns at once, and does nothing after its first call."""
    # JupyterLab brings this, and Altair's jsonschema would spend a second on its grammar of IRIs.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    threading.Thread(target=_load, name="warm-up", daemon=True).start()


def _load() -> None:
    time.sleep(_FIRST_PAGE_SECONDS)
    steps: list[Callable[[], object]] = [partial(import_module, module) for module in _LIBRARIES]
    steps += [partial(templates.prepare, name) for name in _TEMPLATES]
    steps += [partial(import_module, "altair")]  # Last, since the first screen has no chart.
    for step in steps:
        _wait_for_quiet()
        gc.disable()  # A full collection would stop every thread.
        try:
            step()
        finally:
            gc.freeze()  # What is loaded stays, so no later collection needs to look at it.
            gc.enable()


def _wait_for_quiet() -> None:
    while True:
        before = time.process_time()
        time.sleep(_QUIET_SECONDS)
        if time.process_time() - before < _TAP_SECONDS:
            return
