"""History's search: the games that match, the newest first, each with why it matches."""

from functools import partial
from typing import NamedTuple

from engine.finding.clue_book import ClueBook
from engine.finding.letters import split_at_matches
from engine.finding.search import MatchReasons, Search, listed_mission
from engine.play.games import AnyGameKind
from engine.record import game_wording

from ..protocol import Answer, Host, Request
from ..templates import render
from .finding import read_clues, requested_page
from .view import View


class SearchHit(NamedTuple):
    """A game that the search found, with the texts that its card shows."""

    id: str
    kind: AnyGameKind
    city: str
    when: str
    result: str
    players: list[str]
    reasons: MatchReasons


def answer(request: Request, host: Host) -> Answer:
    """Draw a page of the games that match the address's `search` and pass its filter."""
    view = View(request, host)
    search_text = " ".join(view.query.get("search", "").split())
    # Every game is searched, so that the screen can say how many matches the filter hides.
    newest_first = view.record.ids_by_start_time[::-1]
    clues_read = read_clues(newest_first, view, host)
    search = Search(ClueBook(view.record, clues_read), search_text)
    matching_ids = search.games(newest_first)
    ids_in_filter = set(view.game_ids())
    shown_ids = [game_id for game_id in matching_ids if game_id in ids_in_filter]

    page = requested_page(request, shown_ids)
    hits = [_describe_hit(search, game_id) for game_id in page.items]
    html = render(
        "history/search.html",
        view=view,
        clues_read=clues_read,
        search_text=search_text,
        count=len(shown_ids),
        hidden_count=len(matching_ids) - len(shown_ids),
        page=page,
        hits=hits,
        colours=view.colours(name for hit in hits for name in hit.players),
        split_at_matches=partial(split_at_matches, wanted=search.texts_to_mark),
        split_clue_at_matches=partial(split_at_matches, wanted=search.texts_to_mark_in_clues),
        # An empty parameter would be dropped, and the link would then leave the search.
        address=partial(view.address, search=search_text or " "),
    )
    return request.answer_with_html(html)


def _describe_hit(search: Search, game_id: str) -> SearchHit:
    """Gather what the card of one matching game shows."""
    rows = search.record.rows([game_id])[game_id]
    return SearchHit(
        game_id,
        kind=search.book.game_kind(game_id),
        city=listed_mission(search.record.games[game_id]),
        when=game_wording.describe_time(rows[0]["played_at"]),
        result=game_wording.describe_result(rows),
        players=[row["player"] for row in rows if row["player"]],
        reasons=search.reasons(game_id),
    )
