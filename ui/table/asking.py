"""What the client asks, what the host offers, and what a screen answers."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol, Self, TypedDict
from urllib.parse import parse_qsl, urlencode

from engine.errors import IllegalMove, UnknownGame
from engine.photo.findings import Scan
from engine.play.journal import Journal
from engine.storage.journals import Journals, journals_in
from engine.text.catalogue import _

Tap = dict[str, Any]
HOME = "./"


class Answer(TypedDict, total=False):
    """client/protocol.d.ts says what the client does with each part."""

    frame: dict[str, object]
    html: str
    version: str
    kept: dict[str, object]
    go: str
    send: dict[str, object]
    file: dict[str, object]
    notice: str
    stale: bool
    trouble: str


class PhotoReader(Protocol):
    def warm_up(self) -> None: ...
    def scan(self, content: bytes, language: str) -> Scan: ...


@dataclass(frozen=True)
class Host:
    home: Path
    photo_reader: PhotoReader | None = None
    # Takes work that a later answer would otherwise wait for.
    meanwhile: Callable[[Callable[[], object]], object] = lambda work: None
    # The host's own screens, by the first part of an address.
    screens: Mapping[str, "Screen"] = field(default_factory=dict)
    # Without one there is no desk, no photo and no other screen, and nothing may lead to them.
    has_computer: bool = True
    # Whether other devices can reach that computer.
    is_on_the_network: bool = False

    @property
    def journals(self) -> Journals:
        return journals_in(self.home)


def not_understood() -> IllegalMove:
    return IllegalMove(_("That tap was not understood. Reload the page."))


def has_shape(value: object, shape: object) -> bool:
    """A shape is a type, a list of one shape, or a dict of the shape of each key or of any."""
    if isinstance(shape, list):
        return isinstance(value, list) and all(has_shape(item, shape[0]) for item in value)
    if isinstance(shape, dict):
        return isinstance(value, dict) and all(
            has_shape(item, shape.get(key, shape.get(str))) for key, item in value.items()
        )
    return shape is object or type(value) is shape


_REQUEST = {
    **dict.fromkeys(("address", "known", "dialog"), str),
    **dict.fromkeys(("whole", "reloaded"), bool),
    **dict.fromkeys(("tap", "kept"), dict),
    "typed": {str: str},
    "acts": [{str: str}],
}


@dataclass(frozen=True)
class Request:
    """client/protocol.d.ts says what each part means."""

    address: str = HOME
    whole: bool = False
    reloaded: bool = False
    known: str = ""
    dialog: str = ""
    tap: Tap = field(default_factory=dict)
    kept: dict[str, Any] = field(default_factory=dict)
    typed: dict[str, str] = field(default_factory=dict)
    acts: list[dict[str, str]] = field(default_factory=list)
    upload: bytes | None = None

    @classmethod
    def read(cls, text: str | bytes) -> Self:
        """From the client's JSON. Raises IllegalMove if it is no request."""
        try:
            # Half of an emoji, as a keyboard may leave it, could be neither stored nor sent back.
            parts = json.loads(
                json.dumps(json.loads(text), ensure_ascii=False).encode(errors="replace")
            )
            if has_shape(parts, _REQUEST) and ("tap" not in parts or _is_signed(parts["tap"])):
                return cls(**parts)
        except (ValueError, RecursionError):
            pass
        raise not_understood()

    @property
    def screen(self) -> str:
        return self.address.partition("?")[0].strip("./") or "home"

    @property
    def query(self) -> dict[str, str]:
        return dict(parse_qsl(self.address.partition("?")[2]))

    def number(self, name: str, usual: int) -> int:
        said = self.query.get(name, "")
        return int(said) if re.fullmatch("[0-9]{1,6}", said) else usual

    def shown(self, html: str) -> Answer:
        """A screen that is left out if the client has it already."""
        version = str(hash(html))
        return {"version": version} if version == self.known else {"version": version, "html": html}

    def journal(self, host: Host) -> Journal:
        if not (game_id := self.query.get("game")):
            raise UnknownGame(_("The address names no game."))
        return host.journals.open(game_id)


def _is_signed(tap: Tap) -> bool:
    marks = (tap.get("device"), tap.get("id"))
    return all(isinstance(m, str) and re.fullmatch(r"[A-Za-z0-9]{1,32}", m) for m in marks)


def address(screen: str, **query: object) -> str:
    """Relative to any page. What is None or empty is left out."""
    rest = urlencode({name: value for name, value in query.items() if value})
    return f"{screen}?{rest}" if rest else screen


@dataclass(frozen=True)
class Frame:
    """What surrounds a screen, and is drawn once."""

    styles: tuple[str, ...] = ()
    # It covers the page, has no menu, and keeps itself up to date.
    fills: bool = False
    # Where its requests go, if that is not the address that opened it.
    address: str = ""
    # Each panel's address and HTML, by its name, and the one that is open at first.
    panels: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    opened: str = ""
    has_menu: bool = True


@dataclass(frozen=True)
class Screen:
    answer: Callable[[Request, Host], Answer]
    frame: Callable[[Request, Host], Frame] = lambda request, host: Frame()
