"""What passes between the client, a host and the screens: a `Request` in, an `Answer` out.

To undo a move, the client sends

    {"address": "play?game=x", "tap": {"do": "undo", "seen": 4, "device": "d1", "id": "t9"}}

The host parses that into a `Request`. The `Screen` named "play" makes the move, and answers

    {"version": "x.5.…", "html": "<div class=…"}

The keys of that JSON must match client/protocol.d.ts.
"""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, Self, TypedDict
from urllib.parse import parse_qsl, urlencode

from engine.errors import IllegalMove, UnknownGame
from engine.play.journal import Journal
from engine.storage.journals import Journals, get_journals
from engine.text.catalogue import _

if TYPE_CHECKING:
    from engine.photo.scan_result import Scan

# What a button sends. Its "do" names the action, and its other keys depend on that.
Tap = dict[str, Any]
# The address of Play, the first screen.
FIRST_SCREEN = "./"

# The JSON of a request, as `has_shape` reads it.
_REQUEST_SHAPE = {
    "address": str,
    "whole": bool,
    "reloaded": bool,
    "known": str,
    "dialog": str,
    "tap": dict,
    "kept": dict,
    "typed": {str: str},
    "acts": [{str: str}],
}
# The fields of `Request` that are named otherwise than their keys in the JSON.
_FIELD_BY_JSON_KEY = {
    "whole": "is_opening",
    "reloaded": "is_reload",
    "known": "shown_version",
    "kept": "device_storage",
    "acts": "pressed_buttons",
}


class Answer(TypedDict, total=False):
    """What a screen sends back to the client. Every part is optional."""

    # What surrounds the screen. It is sent only when the screen is opened.
    frame: dict[str, object]
    html: str
    # Identifies `html`. The client sends it back as `Request.shown_version`.
    version: str
    # What the device is to store, and send back as `Request.device_storage`.
    kept: dict[str, object]
    # An address to go to.
    go: str
    # A panel is done, and may leave the client a tap to send.
    send: dict[str, object]
    # A file to save, in place of a screen.
    file: dict[str, object]
    # Why a tap was refused, and whether that is because the game had moved on.
    notice: str
    stale: bool
    # Why the request was not answered. The client will send it again.
    trouble: str


class PhotoReader(Protocol):
    """A host's means of reading the words on a photo of cards."""

    def warm_up(self) -> None:
        """Start loading the reader, so that the first photo does not wait for it."""

    def scan(self, content: bytes, language: str) -> "Scan":
        """Return the words that were read in this image file."""


@dataclass(frozen=True)
class Host:
    """What the program that runs the table offers its screens: the server, or the pocket."""

    # The home folder, where the games are stored.
    home: Path
    photo_reader: PhotoReader | None = None
    # Runs work in the background, that a later answer would otherwise wait for. By default the
    # work is skipped.
    run_in_background: Callable[[Callable[[], object]], object] = lambda work: None
    # The screens that only this host has, by name.
    screens: Mapping[str, "Screen"] = field(default_factory=dict)
    # Without a computer there is no desk, no photo and no second device, so nothing links to them.
    has_computer: bool = True
    # Whether other devices can reach that computer.
    is_on_the_network: bool = False

    @property
    def journals(self) -> Journals:
        """The journals of the games in the home folder."""
        return get_journals(self.home)


@dataclass(frozen=True)
class Request:
    """One message from the client: a screen to draw, and perhaps a tap to act on first."""

    address: str = FIRST_SCREEN
    # True when the screen is being opened, so that the answer must hold its frame too.
    is_opening: bool = False
    # True if it is being opened again, because the page was reloaded.
    is_reload: bool = False
    # The version of the screen that the client already shows.
    shown_version: str = ""
    # The dialog that is open, such as "fix/3".
    dialog: str = ""
    tap: Tap = field(default_factory=dict)
    # What earlier answers asked the device to store, such as who is seated.
    device_storage: dict[str, Any] = field(default_factory=dict)
    # A panel's fields, and the buttons that were pressed in it since its last answer.
    typed: dict[str, str] = field(default_factory=dict)
    pressed_buttons: list[dict[str, str]] = field(default_factory=list)
    # A file that came with the request. The host adds it, since it is not in the JSON.
    upload: bytes | None = None

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Parse the client's JSON. Raises IllegalMove if it is not a well-formed request."""
        try:
            parts = _parse_json(text)
        except (ValueError, RecursionError):
            raise not_understood() from None
        if not has_shape(parts, _REQUEST_SHAPE):
            raise not_understood()
        if "tap" in parts and not _has_valid_ids(parts["tap"]):
            raise not_understood()
        fields = {_FIELD_BY_JSON_KEY.get(key, key): value for key, value in parts.items()}
        return cls(**fields)

    @property
    def screen_name(self) -> str:
        """The name of the screen in the address: "play" for "play?game=x", and "home" for "./"."""
        path = self.address.partition("?")[0]
        return path.strip("./") or "home"

    @property
    def query(self) -> dict[str, str]:
        """The parameters in the address: {"game": "x"} for "play?game=x"."""
        return dict(parse_qsl(self.address.partition("?")[2]))

    @property
    def is_arriving(self) -> bool:
        """Whether the player has just come to this screen from another. A reload is not an arrival.

        Some screens start afresh on an arrival, while a reload must lose nothing.
        """
        return self.is_opening and not self.is_reload

    def query_number(self, name: str, default: int) -> int:
        """Return a parameter of the address as a number, or `default` if it is not one."""
        text = self.query.get(name, "")
        return int(text) if re.fullmatch("[0-9]{1,6}", text) else default

    def answer_with_html(self, html: str) -> Answer:
        """Return an answer with this HTML, or without it if the client is showing the same already.

        The answer's "version" is a hash of the HTML, which the client sends back in its next
        request.
        """
        version = str(hash(html))
        if version == self.shown_version:
            return {"version": version}
        return {"version": version, "html": html}

    def open_journal(self, host: Host) -> Journal:
        """Open the journal of the game in the address. Raises UnknownGame if there is none."""
        game_id = self.query.get("game")
        if not game_id:
            raise UnknownGame(_("The address names no game."))
        return host.journals.open(game_id)


@dataclass(frozen=True)
class Frame:
    """What surrounds a screen: its styles, menu and panels. It is sent once, as a screen opens."""

    # The paths of the stylesheets, in the order of the cascade.
    styles: tuple[str, ...] = ()
    # Whether the screen covers the page, with no menu, and keeps itself up to date.
    fills_page: bool = False
    # Where the screen's requests go, if that is not the address that opened it.
    address: str = ""
    # A panel, such as the clue check, opens over the screen and makes requests of its own.
    # These are each panel's address and first HTML, by its name.
    panels: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    # The name of the panel that is open from the start, if any.
    open_panel: str = ""
    has_menu: bool = True
    # The item of the menu to highlight, if that is not the one named like the screen.
    menu_item: str = ""


@dataclass(frozen=True)
class Screen:
    """What stands behind an address: a function that answers, and one that gives the frame."""

    answer: Callable[[Request, Host], Answer]
    frame: Callable[[Request, Host], Frame] = lambda request, host: Frame()


def address(screen: str, **query: object) -> str:
    """Build a screen's address, such as "play?game=x". Parameters that are empty are left out.

    The address is relative, so it works from any page, wherever the app is mounted.
    """
    parameters = urlencode({name: value for name, value in query.items() if value})
    return f"{screen}?{parameters}" if parameters else screen


def not_understood() -> IllegalMove:
    """Return the refusal to raise for a request that none of our screens would have sent."""
    return IllegalMove(_("That tap was not understood. Reload the page."))


def has_shape(value: object, shape: object) -> bool:
    """Check that JSON from a device has the structure that we expect, before we rely on it.

    str                 a string, and likewise for other types; `object` allows anything
    [int]               a list of integers
    {str: int}          a dict of integers, under any keys
    {"seated": [str]}   a dict that may have the key "seated", and no other
    """
    if isinstance(shape, list):
        return isinstance(value, list) and all(has_shape(item, shape[0]) for item in value)
    if isinstance(shape, dict):
        shape_for_any_key = shape.get(str)
        # A key that the shape does not allow gets the shape None, which no value has.
        return isinstance(value, dict) and all(
            has_shape(item, shape.get(key, shape_for_any_key)) for key, item in value.items()
        )
    return shape is object or type(value) is shape


def _parse_json(text: str | bytes) -> Any:
    """Parse JSON, and put "?" in place of each character that UTF-8 cannot encode.

    A keyboard may leave half of an emoji, which could be neither stored nor sent back. The JSON is
    written out again so that one `encode` cleans every string in it, however deep.
    """
    unescaped = json.dumps(json.loads(text), ensure_ascii=False)
    return json.loads(unescaped.encode(errors="replace"))


def _has_valid_ids(tap: Tap) -> bool:
    """Whether a tap has its own id and its device's, in a form that a journal can store."""
    ids = (tap.get("device"), tap.get("id"))
    return all(isinstance(text, str) and re.fullmatch(r"[A-Za-z0-9]{1,32}", text) for text in ids)
