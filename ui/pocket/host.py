"""The table's host in a browser. client/worker.js calls this, and stores what it has written."""

import json
import traceback
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from engine.errors import REFUSALS, WordDataMissing
from engine.text.catalogue import _, speaking

from ..table.answering import answer
from ..table.asking import Answer, Host, Request
from .screens import SCREENS


def answer_json(text: str, language: str, home: str, upload: Any = None) -> str | None:
    """Turn the client's JSON into the answer's. `upload` is a JavaScript array of bytes.

    Returns None if the answer needs the word data. The worker then loads it, and asks again.
    """
    request = Request()
    with speaking(language):
        try:
            request = replace(Request.read(text), upload=upload.to_bytes() if upload else None)
            said = answer(request, Host(Path(home), screens=SCREENS, has_computer=False))
        except WordDataMissing:
            return None
        except REFUSALS as refusal:
            said = Answer(notice=str(refusal))
        except Exception:
            # A tap that went unanswered would be sent for ever, and hold up all behind it.
            traceback.print_exc()
            fault = _("Tableside ran into a fault of its own. Every confirmed move is saved.")
            said = Answer(notice=fault) if request.tap else Answer(trouble=fault)
    return json.dumps(said, ensure_ascii=False)


def warm_up_steps() -> list[Callable[[], object]]:
    """What a later answer would otherwise wait for, in steps short enough for a quiet moment."""

    def read(first: str, second: str) -> object:
        from engine import clues

        return clues.compare(first, second)

    return [lambda: read("colourful", "earthquakes"), lambda: read("водопроводный", "самолетом")]
