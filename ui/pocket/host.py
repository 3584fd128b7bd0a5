"""The table's host in a browser. client/worker.js calls this, and stores what it has written."""

import json
import traceback
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from engine.errors import REFUSALS, WordDataMissing
from engine.text.catalogue import _, using_language

from ..table.protocol import Answer, Host, Request
from ..table.router import answer
from .screens import SCREENS


def answer_json(request_json: str, language: str, home: str, upload: Any = None) -> str | None:
    """Answer one of the client's requests in the pocket, as JSON. The web worker calls this.

    `upload` is a picked file, as a JavaScript array of bytes. Returns None if the answer needs the
    clue check's word data, which is not loaded at first. The worker then loads it, and asks again.
    """
    host = Host(Path(home), screens=SCREENS, has_computer=False)
    request = Request()
    with using_language(language):
        try:
            upload_bytes = upload.to_bytes() if upload else None
            request = replace(Request.from_json(request_json), upload=upload_bytes)
            table_answer = answer(request, host)
        except WordDataMissing:
            return None
        except REFUSALS as refusal:
            table_answer = Answer(notice=str(refusal))
        except Exception:
            traceback.print_exc()
            fault = _("Tableside ran into a fault of its own. Every confirmed move is saved.")
            # The client takes `notice` as a refusal, and sends a request again after `trouble`.
            # A tap must be refused, or it would be sent for ever and block the taps behind it.
            table_answer = Answer(notice=fault) if request.tap else Answer(trouble=fault)
    return json.dumps(table_answer, ensure_ascii=False)


def warm_up_steps() -> list[Callable[[], object]]:
    """Return the work that the first clue check would wait for, for the worker to do when idle.

    Comparing two words loads their language's data. English and Russian are a step each.
    """

    def compare_words(first: str, second: str) -> object:
        """Run the clue check on two words, only so that it loads their language's data."""
        from engine import clues  # Importing it is a part of that work.

        return clues.compare(first, second)

    return [
        lambda: compare_words("colourful", "earthquakes"),
        lambda: compare_words("водопроводный", "самолетом"),
    ]
