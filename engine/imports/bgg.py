"""Parsing BoardGameGeek's plays XML (xmlapi2/plays): one page of it, or several joined.

<play id="81" date="2025-03-01" quantity="1" length="20">
  <item name="…" objectid="…"/>
  <players><player name="Ann" score="7" win="1"/>…</players>
</play>
"""

import math
import re
from dataclasses import replace
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring

from ..errors import BadFile
from ..record.result_rows import Seat, UntrackedGame
from ..sheets import cells, dates
from ..text.catalogue import _, format_number, ngettext
from . import game_ids, limits
from .entry_values import (
    UnusableEntry,
    drop_results,
    make_names_unique,
    parse_integer,
    parse_quantity,
    require_few_players,
    require_our_game,
)
from .game_ids import BGG_SOURCE, Fingerprints
from .options import ImportOptions
from .parsed_file import ParsedFile

_PLAYS_PER_PAGE = 100
_MAX_ERROR_LENGTH = 2000
_UNAUTHORIZED = re.compile(r"(?:\s|<[^<>]*>|401|error|[:{\"])*unauthori[sz]ed", re.IGNORECASE)
_CONTROL_CHARACTERS_TO_SPACES = {code: " " for code in range(32) if chr(code) not in "\t\n\r"}


def refuse_if_unauthorized(text: str) -> None:
    """Raise BadFile, with advice, if a file is only the site's reply to a request with no token."""
    if len(text) < _MAX_ERROR_LENGTH and _UNAUTHORIZED.match(text):
        raise BadFile(
            _(
                "The file holds BoardGameGeek's reply “Unauthorized”, not plays. The site gives "
                "plays only to a request with a token: see boardgamegeek.com/using_the_xml_api."
            )
        )


def parse(text: str, options: ImportOptions) -> ParsedFile:
    """Parse BoardGameGeek's XML into games. A play with a quantity of 3 becomes three games."""
    pages = _parse_pages(text)
    plays = [play for page in pages for play in page.findall("play")]
    if options.day_first is None:
        day_first = dates.detect_day_first(play.get("date", "") for play in plays)
        options = replace(options, day_first=day_first)
    parsed = ParsedFile()
    _warn_of_missing_pages(parsed, pages, plays)
    # The site writes win="0" both for a loss and for a result that nobody entered.
    has_results = any(_is_set(player, "win") for page in pages for player in page.iter("player"))

    fingerprints = Fingerprints()
    usable_plays: list[tuple[str, UntrackedGame, int]] = []
    for number, play in enumerate(plays, 1):
        where = _("Play {number}", number=play.get("id", str(number))[:20])
        try:
            game = _parse_play(play, options, has_results, fingerprints)
            parsed.warn_of_swapped_date(where, play.get("date", ""), options.day_first)
            usable_plays.append((where, game, parse_quantity(play.get("quantity", ""))))
        except ValueError as fault:
            parsed.skip_entry(where, fault)

    limits.require_few_repeats(sum(quantity - 1 for _where, _game, quantity in usable_plays))
    for where, game, quantity in usable_plays:
        _add_games(parsed, where, game, quantity)
    if parsed.games and not has_results:
        parsed.warn(_("The file never marks a win, in any game, so its results are unknown."))
    return parsed


def _add_games(parsed: ParsedFile, where: str, game: UntrackedGame, quantity: int) -> None:
    """Add a play that the site says was played `quantity` times, as that many games.

    The games split the play's length, and each gets its own id. `game.fingerprint`, the text that
    is hashed into an id, arrives as the site's id for the play. `where` names the play in the
    report.
    """
    play_id = game.fingerprint
    game.minutes = (game.minutes or 0) // quantity
    try:
        for repeat in range(quantity):
            game.fingerprint = game_ids.bgg_fingerprint(play_id, repeat)
            parsed.add_game(where, game)
    except ValueError as fault:
        parsed.skip_entry(where, fault)
    parsed.warn_of_unnamed_players(where, game)
    if quantity > 1:
        warning = _(
            "A play that was logged several times counts as that many games, all with "
            "the same result."
        )
        parsed.warn(warning, where)


def _parse_pages(text: str) -> list[Element]:
    """Return the <plays> element of each page in the file. Raises BadFile for any other XML."""
    limits.require_at_most(text.count("<"), limits.MAX_XML_TAGS, limits.TOO_MANY_ENTRIES)
    limits.require_at_most(text.count("="), limits.MAX_XML_ATTRIBUTES, limits.TOO_MANY_ENTRIES)
    if "<!ENTITY" in text:
        raise BadFile(_("The file declares XML entities, which Tableside does not read."))
    if re.match(r"\s*<(!doctype )?html", text, re.IGNORECASE):
        raise BadFile(_("The file is a web page, not BoardGameGeek's plays XML."))
    root = _parse_joined_documents(text)
    pages = list(root)
    # A file with no element at all is refused by the root that was put round its text.
    for page in pages or [root]:
        if page.tag != "plays":
            page_text = "".join(page.itertext())[:_MAX_ERROR_LENGTH]
            excerpt = " ".join(page_text.split())[:100]
            refusal = _(
                "The file holds an error page or <{tag}>, not BoardGameGeek's plays: “{said}”."
            )
            raise BadFile(refusal.format(tag=page.tag[:30], said=excerpt))
    return pages


def _parse_joined_documents(text: str) -> Element:
    """Parse XML documents that follow one another, as the children of one root element.

    The site gives 100 plays to a page, so a user may have pasted several pages into one file.
    Namespaces are dropped from the tags.
    """
    # Comments on the site may hold control characters, which XML forbids.
    text = text.translate(_CONTROL_CHARACTERS_TO_SPACES)
    text = re.sub(r"<\?xml[^<>]*>|<!DOCTYPE[^<>]*>", "", text)
    try:
        root: Element = fromstring(f"<pages>{text}</pages>")
    except (ParseError, ValueError) as error:
        refusal = _("The file's XML is damaged or cut short: {error}.", error=error)
        raise BadFile(refusal) from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def _warn_of_missing_pages(parsed: ParsedFile, pages: list[Element], plays: list[Element]) -> None:
    """Warn if the file holds fewer plays than the total that its pages state."""
    total = max(parse_integer(page.get("total", "")) or 0 for page in pages)
    # A page may be in the file twice. A play without an id always counts.
    distinct_plays = len({play.get("id") or id(play) for play in plays})
    if total <= distinct_plays:
        return
    parsed.warn(
        ngettext(
            "The file holds {here} of the {n} play that BoardGameGeek has.",
            "The file holds {here} of the {n} plays that BoardGameGeek has.",
            total,
            here=format_number(distinct_plays),
        )
    )
    page_numbers = sorted({parse_integer(page.get("page", "")) or 1 for page in pages})
    page_count = math.ceil(total / _PLAYS_PER_PAGE)
    if page_count > len(page_numbers):
        parsed.warn(
            _(
                "It has page {pages} of {all}. Fetch and import the other pages too.",
                pages=", ".join(map(str, page_numbers[:20])),
                all=page_count,
            )
        )


def _parse_play(
    play: Element, options: ImportOptions, has_results: bool, fingerprints: Fingerprints
) -> UntrackedGame:
    """Turn a <play> into a game. Raises ValueError if the play is to be skipped.

    `has_results` is whether the file marks any win. If not, who won is left unknown.

    A play with no id of its own is identified by its content, and `fingerprints` keeps two such
    plays with equal content apart.
    """
    item = play.find("item")
    game_attributes = {} if item is None else item.attrib
    title = game_attributes.get("name", "")
    game_name = require_our_game(title, game_attributes.get("objectid", ""), options)
    if _is_set(play, "incomplete"):
        raise UnusableEntry(_("It is marked as incomplete."))
    played_at = dates.parse_play_date(play.get("date", ""), options.day_first)
    players = list(play.iter("player"))
    require_few_players(len(players))
    seats = [_parse_player(player) for player in players]
    # The site's "nowinstats" says that nobody's result in this play counts.
    if _is_set(play, "nowinstats"):
        seats = drop_results(seats)
    play_id = play.get("id", "").strip()
    if not play_id:
        play_id = fingerprints.make_unique(game_ids.format_app_play(played_at, game_name, seats))
    if not has_results:
        seats = drop_results(seats)
    return UntrackedGame(
        fingerprint=play_id[:2000],
        source=BGG_SOURCE,
        played_at=played_at,
        game=game_name,
        seats=make_names_unique(seats),
        minutes=parse_integer(play.get("length", "")),
        note=play.findtext("comments", ""),
    )


def _parse_player(player: Element) -> Seat:
    """Turn a <player> into a seat. The site's "Anonymous player" gets no name."""
    name = player.get("name", "").strip() or player.get("username", "")
    if name.lower() == "anonymous player":
        name = ""
    return Seat(name, parse_integer(player.get("score", "")), _is_set(player, "win"))


def _is_set(element: Element, attribute: str) -> bool:
    """Whether a yes-or-no attribute, such as win="1", says yes."""
    return element.get(attribute, "").strip().lower() in cells.YES
