"""BoardGameGeek's plays XML (xmlapi2/plays): one page of it, or several joined."""

import math
import re
from collections import Counter
from dataclasses import replace
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring

from ..errors import BadFile
from ..record.untracked_games import Seat, UntrackedGame
from ..sheets import cells, dates
from ..text.catalogue import _, ngettext, spell_number
from . import limits
from .reading import (
    Choices,
    Reading,
    Skip,
    digest,
    likeness,
    numbered,
    our_game,
    repeats_in,
    require_few_players,
    score_of,
    told_apart,
)

SOURCE = "bgg"
_PLAYS_A_PAGE = 100
_LONGEST_ERROR = 2000


def digest_of_play(play_id: str, repeat: int) -> str:
    return digest(SOURCE, f"{play_id} {repeat}")


def refuse_if_unauthorized(text: str) -> None:
    if len(text) < _LONGEST_ERROR and re.match(
        r"(?:\s|<[^<>]*>|401|error|[:{\"])*unauthori[sz]ed", text, re.IGNORECASE
    ):
        raise BadFile(
            _(
                "The file holds BoardGameGeek's reply “Unauthorized”, not plays. The site gives "
                "plays only to a request with a token: see boardgamegeek.com/using_the_xml_api."
            )
        )


def read(text: str, choices: Choices) -> Reading:
    pages = _pages(text)
    plays = [play for page in pages for play in page.findall("play")]
    if choices.day_first is None:
        choices = replace(choices, day_first=dates.order_of(play.get("date", "") for play in plays))
    reading = Reading()
    _say_what_is_missing(reading, pages, plays)
    # The site writes win="0" both for a loss and for a result that nobody entered.
    has_results = any(_flag(player, "win") for page in pages for player in page.iter("player"))

    alike: Counter[str] = Counter()
    repeated: list[tuple[str, UntrackedGame, int]] = []
    for number, element in enumerate(plays, 1):
        where = _("Play {number}", number=element.get("id", str(number))[:20])
        try:
            play = _play(element, choices, has_results, alike)
            reading.check_order(where, element.get("date", ""), choices.day_first)
            repeated.append((where, play, repeats_in(element.get("quantity", ""))))
        except ValueError as why:
            reading.skip(where, why)
    limits.require_few_repeats(sum(times - 1 for _where, _play, times in repeated))
    for where, play, times in repeated:
        _add_repeats(reading, where, play, times)
    if reading.games and not has_results:
        reading.assume(_("The file never marks a win, in any game, so its results are unknown."))
    return reading


def _add_repeats(reading: Reading, where: str, play: UntrackedGame, times: int) -> None:
    play_id = play.fingerprint
    play.minutes = (play.minutes or 0) // times  # The length is that of all the repeats.
    try:
        for repeat in range(times):
            play.fingerprint = f"{play_id} {repeat}"
            reading.add(where, play)
    except ValueError as why:
        reading.skip(where, why)
    reading.tell_of_anonymous(where, play)
    if times > 1:
        reading.assume(
            _(
                "A play that was logged several times counts as that many games, all with "
                "the same result."
            ),
            where,
        )


def _pages(text: str) -> list[Element]:
    limits.require(text.count("<"), limits.MOST_XML_TAGS, limits.TOO_MANY_ENTRIES)
    limits.require(text.count("="), limits.MOST_XML_ATTRIBUTES, limits.TOO_MANY_ENTRIES)
    if "<!ENTITY" in text:
        raise BadFile(_("The file declares XML entities, which Tableside does not read."))
    if re.match(r"\s*<(!doctype )?html", text, re.IGNORECASE):
        raise BadFile(_("The file is a web page, not BoardGameGeek's plays XML."))
    # Comments on the site may hold control characters, which XML forbids.
    text = text.translate(dict.fromkeys({*range(32)} - {9, 10, 13}, " "))
    text = re.sub(r"<\?xml[^<>]*>|<!DOCTYPE[^<>]*>", "", text)
    try:
        joined: Element = fromstring(f"<pages>{text}</pages>")
    except (ParseError, ValueError) as error:
        refusal = _("The file's XML is damaged or cut short: {error}.", error=error)
        raise BadFile(refusal) from None
    for element in joined.iter():
        element.tag = element.tag.rpartition("}")[2]
    for page in list(joined) or [joined]:
        if page.tag != "plays":
            said = " ".join("".join(page.itertext())[:_LONGEST_ERROR].split())[:100]
            refusal = _(
                "The file holds an error page or <{tag}>, not BoardGameGeek's plays: “{said}”."
            )
            raise BadFile(refusal.format(tag=page.tag[:30], said=said))
    return list(joined)


def _say_what_is_missing(reading: Reading, pages: list[Element], plays: list[Element]) -> None:
    total = max(score_of(page.get("total", "")) or 0 for page in pages)
    here = len({play.get("id") or id(play) for play in plays})
    if total <= here:
        return
    reading.assume(
        ngettext(
            "The file holds {here} of the {n} play that BoardGameGeek has.",
            "The file holds {here} of the {n} plays that BoardGameGeek has.",
            total,
            here=spell_number(here),
        )
    )
    numbers = sorted({score_of(page.get("page", "")) or 1 for page in pages})
    if (all_pages := math.ceil(total / _PLAYS_A_PAGE)) > len(numbers):
        reading.assume(
            _(
                "It has page {pages} of {all}. Fetch and import the other pages too.",
                pages=", ".join(map(str, numbers[:20])),
                all=all_pages,
            )
        )


def _flag(element: Element, name: str) -> bool:
    return element.get(name, "").strip().lower() in cells.YES


def _play(play: Element, choices: Choices, has_results: bool, alike: Counter[str]) -> UntrackedGame:
    item = play.find("item")
    about = {} if item is None else item.attrib
    game = our_game(about.get("name", ""), about.get("objectid", ""), choices)
    if _flag(play, "incomplete"):
        raise Skip(_("It is marked as incomplete."))
    played_at = dates.require(play.get("date", ""), choices.day_first)
    players = list(play.iter("player"))
    require_few_players(len(players))
    counts_wins = not _flag(play, "nowinstats")
    seats = [
        Seat(_name(p), score_of(p.get("score", "")), _flag(p, "win") if counts_wins else None)
        for p in players
    ]
    play_id = play.get("id", "").strip() or numbered(likeness(played_at, game, seats), alike)
    seats = told_apart(seats if has_results else (Seat(s.name, s.score) for s in seats))
    minutes, note = score_of(play.get("length", "")), play.findtext("comments", "")
    return UntrackedGame(play_id[:2000], SOURCE, played_at, game, seats, minutes, note=note)


def _name(player: Element) -> str:
    name = player.get("name", "").strip() or player.get("username", "")
    return "" if name.lower() == "anonymous player" else name
