"""BoardGameGeek's plays XML (xmlapi2/plays)."""

import io
import re
from collections import Counter
from functools import partial
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from ..errors import BadFile
from ..sheets import cells, dates
from ..storage.paper_games import PaperGame, Seat
from .reading import (
    MOST_DEPTH,
    MOST_QUANTITY,
    Choices,
    Reading,
    Skip,
    our_game,
    score_of,
    told_apart,
)


def read(text: str, choices: Choices) -> Reading:
    root = _parse(text)
    if root.tag != "plays":
        said = " ".join("".join(root.itertext()).split())[:100]
        if "error" in root.tag or "error" in root.get("class", ""):
            raise BadFile(f"The file holds BoardGameGeek's error page, not plays: “{said}”.")
        raise BadFile(f"The file holds <{root.tag[:30]}>, not BoardGameGeek's <plays>: “{said}”.")
    day_first = choices.day_first
    if day_first is None:
        day_first = dates.order_of(play.get("date", "") for play in root.iter("play"))
    reading = Reading()
    alike: Counter[str] = Counter()
    for number, play in enumerate(root.iter("play"), 1):
        reading.take(f"Play {play.get('id', number)}", partial(_plays, play, day_first, alike))
    return reading


def _parse(text: str) -> Element:
    # Comments on the site may hold control characters, which XML forbids.
    text = re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", " ", text.lstrip())
    depth = 0
    try:
        for event, element in iterparse(io.StringIO(text), events=("start", "end")):
            element.tag = element.tag.rpartition("}")[2]
            depth += 1 if event == "start" else -1
            if depth > MOST_DEPTH:
                raise BadFile(f"The file's XML is nested more than {MOST_DEPTH} deep, the limit.")
    except DefusedXmlException:
        raise BadFile("The file declares XML entities, which Tableside does not read.") from None
    except ParseError as error:
        raise BadFile(f"The file's XML is damaged or cut short: {error}.") from None
    root: Element = element
    return root


def _flag(element: Element, name: str) -> bool:
    return element.get(name, "").strip().lower() in cells.YES


def _plays(play: Element, day_first: bool | None, alike: Counter[str]) -> list[PaperGame]:
    item = play.find("item")
    about = {} if item is None else item.attrib
    game = our_game(about.get("name", ""), about.get("objectid", ""))
    if _flag(play, "incomplete"):
        raise Skip("It is marked as incomplete.")
    spelled = play.get("quantity", "").strip() or "1"
    if not spelled.isdecimal() or not spelled.strip("0"):
        raise Skip(f"Its quantity is “{spelled[:20]}”.")
    if len(spelled) > 9 or int(spelled) > MOST_QUANTITY:
        raise BadFile(f"A play has a quantity of {spelled[:20]}; the limit is {MOST_QUANTITY}.")
    quantity = int(spelled)

    played_at = dates.require(play.get("date", ""), day_first)
    counts_wins = not _flag(play, "nowinstats")
    seats = [
        Seat(
            _name(player),
            score_of(player.get("score", "")),
            _flag(player, "win") if counts_wins else None,
        )
        for player in play.iter("player")
    ]
    play_id = play.get("id", "").strip()
    if not play_id:
        alike[likeness := f"{played_at} {game} {seats}"] += 1
        play_id = f"{likeness} {alike[likeness]}"
    # The length is that of all the repeats together.
    minutes = (score_of(play.get("length", "")) or 0) // quantity
    note = play.findtext("comments", "")
    seats = told_apart(seats)
    return [
        PaperGame(f"{play_id} {repeat}", "bgg", played_at, game, seats, minutes, note=note)
        for repeat in range(quantity)
    ]


def _name(player: Element) -> str:
    name = player.get("name", "").strip() or player.get("username", "")
    return "" if name.lower() == "anonymous player" else name
