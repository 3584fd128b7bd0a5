"""What the terminal says when the server is up."""

import io
import sys

from engine.errors import DiskTrouble
from engine.storage import disk
from engine.text import catalogue
from engine.text.catalogue import _

from . import lan, language, proxy


def announce() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # as in the launcher, which `streamlit run` skips
    with catalogue.speaking(language.of_terminal()):
        print("\n" + _("Tableside is at {url}", url=proxy.public_origin() or lan.own_origin()))
        if proxy.public_origin():
            print(_("Point the proxy at {url}", url=lan.own_origin()))
        print(_("Games are kept in {folder}", folder=disk.home_folder()))
        print(_("Ctrl+C stops it.") + "\n")
        try:
            if not proxy.public_origin():
                link = lan.pairing_link(lan.own_origin())
                print(_("Through Docker, SSH or a forwarded port, open {link}", link=link))
            if lan.is_serving():
                _offer_pairing()
        except DiskTrouble as trouble:
            print(_("No device can be paired. {trouble}", trouble=trouble))
    sys.stdout.flush()


def _offer_pairing() -> None:
    import segno

    best, *others = lan.origins()
    link = lan.pairing_link(best)
    print(_("On the tablet, scan this code or open {link}", link=link))
    for other in others[:1]:
        if lan.is_by_name(other):
            offer = _("By name, which outlasts a new number: {link}", link=lan.pairing_link(other))
        else:
            offer = _("If that does not open, try {link}", link=lan.pairing_link(other))
        print(offer)
    if best.startswith("http:"):
        print(_("This is plain HTTP, so use it only on a network that you trust."))
    else:
        print(_("Whoever has this link can see and change every game."))
    print()
    if "█".encode(sys.stdout.encoding, "ignore"):  # or the code would be question marks
        segno.make_qr(link).terminal(compact=True, border=2)
