"""Who is seated on each Start card of Play: those who played that game last, or were seated since.

Five play Two Words, and then two of them play Duet. The cards now show five and two. Duet's card
is *selected*, since it was played last, so the names under the cards change only its lineup. A tap
on the other card's players selects that card.

While all cards have the same players, none is selected, and the names change them all. The game
that is then started keeps the change for itself.
"""

from engine.play.journal import Journal
from engine.storage.journals import Journals
from engine.who_plays import last_game

from ..games import GAME_SCREENS, screens_for_game
from ..protocol import Host, Request
from .draft import SetUpDraft
from .lineup import Lineup
from .seating import Seating


def seating_for_play(request: Request, host: Host, running: list[Journal]) -> Seating:
    """Return the seating of Play, whose draft has a lineup for every game's card.

    The cards are brought up to date with the history only as the screen is opened.
    """
    lineup_by_game = last_lineups(host.journals, running)
    latest_game = next(iter(lineup_by_game or GAME_SCREENS))
    latest_lineup = lineup_by_game.get(latest_game, Lineup())
    seating = Seating(request, host, running, latest_lineup)
    draft = seating.draft
    if request.is_opening or draft.card_lineups.keys() != GAME_SCREENS.keys():
        draft.card_lineups = {
            name: _card_lineup(
                draft.card_lineups.get(name), lineup_by_game.get(name), latest_lineup
            )
            for name in GAME_SCREENS
        }
        for lineup in draft.card_lineups.values():
            draft.offer_names(lineup.seated)
        if not (seating.is_draft_restored and _has_edit_for_all_cards(draft)):
            _take_seats_from_cards(draft, latest_game)
    return seating


def lineup_on_card(request: Request, host: Host, running: list[Journal], game_name: str) -> Lineup:
    """Return the lineup that a game's card would show if this device opened Play now."""
    opening_play = Request(is_opening=True, device_storage=request.device_storage)
    return seating_for_play(opening_play, host, running).draft.for_card(game_name)


def last_lineups(journals: Journals, running: list[Journal]) -> dict[str, Lineup]:
    """Return, by game name, the lineup that its last play left. The latest game comes first."""
    return {
        game_name: Lineup.after_game(last.id, _sides_at_the_end(last))
        for game_name, last in last_game.find_last_games(journals, running).items()
    }


def _sides_at_the_end(last: last_game.LastGame) -> list[list[str]]:
    """Return a game's players by side, without any who left before its end.

    The history's sides are preferred, since they may have been corrected. Only the moves of a
    tracked game tell who left.
    """
    if not last.game:
        return last.recorded_sides
    present_sides = screens_for_game(last.game).set_up.present_sides(last.game)
    departed = set(last.game.players).difference(*present_sides)
    sides = last.recorded_sides or present_sides
    return [[player for player in side if player not in departed] for side in sides]


def _card_lineup(stored: Lineup | None, last: Lineup | None, latest_of_any_game: Lineup) -> Lineup:
    """Return a card's lineup: the one that the device stored, unless the game was played since.

    `last` is what this game's last play left. A game that was never played has none, and follows
    the latest play of any game until its card is given players of its own.
    """
    origin = last or latest_of_any_game
    if stored and stored.has_same_origin(origin):
        return stored
    if stored and last is None and stored.has_other_players:
        return stored
    return origin.without_changes()


def _has_edit_for_all_cards(draft: SetUpDraft) -> bool:
    """Whether the players or the sides were changed while no card was selected."""
    if draft.selected_game:
        return False
    has_other_sides = bool(draft.side_by_player) and draft.side_by_player != _sides_on_cards(draft)
    return draft.has_other_players or has_other_sides


def _take_seats_from_cards(draft: SetUpDraft, latest_game: str) -> None:
    """Seat the selected card's players in the draft, for the names under the cards to show.

    If no card is selected, and the cards differ, the game that was played last is selected first.
    """
    if draft.selected_game not in GAME_SCREENS:
        distinct_groups = {frozenset(lineup.seated) for lineup in draft.card_lineups.values()}
        draft.selected_game = "" if len(distinct_groups) == 1 else latest_game
    draft.copy_seats_from(draft.card_lineups[draft.selected_game or latest_game])
    if not draft.selected_game:
        draft.side_by_player = _sides_on_cards(draft)


def _sides_on_cards(draft: SetUpDraft) -> dict[str, int]:
    """Return each player's side on the cards. Where they differ, a game with two sides decides."""
    side_by_player: dict[str, int] = {}
    for lineup in sorted(draft.card_lineups.values(), key=lambda card: len(card.initial_sides)):
        side_by_player |= lineup.side_by_player
    return side_by_player
