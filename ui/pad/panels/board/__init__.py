"""The editor of Duet's board: a photo or typing fills a grid, which is corrected and accepted."""

from engine import duet
from engine.journal import Journal
from engine.photo import limits

from ....markup import render
from .routes import PATH, ROUTES, state_of

__all__ = ["ROUTES", "SCRIPTS", "STYLES", "shell"]

SCRIPTS = ("pad/panels/board/draft.js", "pad/panels/board/line.js", "pad/panels/board/editor.js")
STYLES = ("pad/panels/board/editor.css",)


def shell(journal: Journal) -> str:
    if not isinstance(journal.game, duet.Game):
        return ""
    return render(
        "pad/panels/board/editor.html",
        path=PATH,
        state=state_of(journal.game),
        missing="" if limits.has_extra() else limits.how_to_get_extra(),
        largest_file=limits.LARGEST_FILE,
        too_heavy=limits.PhotoRefused(limits.Cause.HEAVY_FILE),
    )
