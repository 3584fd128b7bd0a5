"""What the terminal says when the server is up."""

import sys
from contextlib import suppress

from engine import catalogue
from engine.catalogue import _
from engine.errors import DiskTrouble
from engine.storage import disk

from . import lan, language, proxy


def announce() -> None:
    with catalogue.speaking(language.of_terminal()):
        _say("\n" + _("Tableside is at {url}", url=proxy.public_origin() or lan.own_origin()))
        if proxy.public_origin():
            _say(_("Point the proxy at {url}", url=lan.own_origin()))
        _say(_("Games are kept in {folder}", folder=disk.home_folder()))
        _say(_("Ctrl+C stops it.") + "\n")
        if lan.is_serving():
            try:
                _offer_pairing()
            except DiskTrouble as trouble:
                _say(_("No device can be paired. {trouble}", trouble=trouble))
    sys.stdout.flush()


def _say(line: str) -> None:
    """Not every console can spell every word or path."""
    encoding = sys.stdout.encoding or "ascii"
    print(line.encode(encoding, "replace").decode(encoding))


def _offer_pairing() -> None:
    import segno

    best, *others = lan.origins()
    link = lan.pairing_link(best)
    _say(_("On the tablet, scan this code or open {link}", link=link))
    for other in others[:1]:
        if lan.is_by_name(other):
            offer = _("By name, which outlasts a new number: {link}", link=lan.pairing_link(other))
        else:
            offer = _("If that does not open, try {link}", link=lan.pairing_link(other))
        _say(offer)
    if best.startswith("http:"):
        _say(_("This is plain HTTP, so use it only on a network that you trust."))
    else:
        _say(_("Whoever has this link can see and change every game."))
    print()
    with suppress(UnicodeError):
        segno.make_qr(link).terminal(compact=True, border=2)
