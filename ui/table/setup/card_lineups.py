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


def seating_for_play(request: Request, host: Host, running_games: list[Journal]) -> Seating:
    """Restore the device's draft for the first screen, Play, with a lineup for each Start card.

    As the screen is opened, a card whose game was played since gets that game's players. Later
    requests leave the cards alone, so that no seat changes under a finger.
    """
    lineup_by_game = last_lineups(host.journals, running_games)
    latest_game = next(iter(lineup_by_game or GAME_SCREENS))
    latest_lineup = lineup_by_game.get(latest_game, Lineup())
    seating = Seating(request, host, running_games, latest_lineup)
    draft = seating.draft
    has_a_lineup_for_each_card = draft.card_lineups.keys() == GAME_SCREENS.keys()
    if request.is_opening or not has_a_lineup_for_each_card:
        draft.card_lineups = {
            name: _card_lineup(
                stored=draft.card_lineups.get(name),
                from_last_game=lineup_by_game.get(name),
                from_any_game=latest_lineup,
            )
            for name in GAME_SCREENS
        }
        for lineup in draft.card_lineups.values():
            draft.offer_names(lineup.seated)
        has_edit_to_keep = seating.is_draft_restored and _has_edit_for_all_cards(draft)
        if not has_edit_to_keep:
            _take_seats_from_cards(draft, latest_game)
    return seating


def lineup_on_card(
    request: Request, host: Host, running_games: list[Journal], game_name: str
) -> Lineup:
    """Return the lineup that a game's Start card would show if this device opened the first screen.

    Another screen, such as Duet's map, uses it to begin with the same players.
    """
    opening_play = Request(is_opening=True, device_storage=request.device_storage)
    return seating_for_play(opening_play, host, running_games).draft.for_card(game_name)


def last_lineups(journals: Journals, running_games: list[Journal]) -> dict[str, Lineup]:
    """Return, for each kind of game, the lineup of the last time that it was played.

    The keys are the games' names, and the game that was played most recently comes first.
    """
    return {
        game_name: Lineup.after_game(last.id, _sides_at_the_end(last))
        for game_name, last in last_game.find_last_games(journals, running_games).items()
    }


def _sides_at_the_end(last: last_game.LastGame) -> list[list[str]]:
    """Return the last game's players by side, without any who left, to seat on its Start card.

    The history's sides are preferred, since they may have been corrected. Only the moves of a
    tracked game tell who left.
    """
    if not last.game:  # It was not tracked, so it has no moves.
        return last.recorded_sides
    present_sides = screens_for_game(last.game).set_up.present_sides(last.game)
    departed = set(last.game.players).difference(*present_sides)
    sides = last.recorded_sides or present_sides
    return [[player for player in side if player not in departed] for side in sides]


def _card_lineup(
    stored: Lineup | None, from_last_game: Lineup | None, from_any_game: Lineup
) -> Lineup:
    """Return a Start card's lineup: the one that the device stored, unless a game came since.

    `from_last_game` has the players of the last game of this kind, and is None if there was none.
    The card then follows `from_any_game`, the latest game of any kind, until its players are
    changed by hand.
    """
    origin = from_last_game or from_any_game
    if stored and stored.has_same_origin(origin):
        return stored
    if stored and from_last_game is None and stored.has_changed_players:
        return stored
    return origin.without_changes()


def _has_edit_for_all_cards(draft: SetUpDraft) -> bool:
    """Whether the players or their sides were changed for all Start cards at once.

    With no card selected, such a change is only in the draft's own seats, and not yet in the cards'
    lineups. Copying the seats from a card would lose it, so the caller then skips that.
    """
    if draft.selected_game:
        return False
    has_other_sides = bool(draft.side_by_player) and draft.side_by_player != _sides_on_cards(draft)
    return draft.has_changed_players or has_other_sides


def _take_seats_from_cards(draft: SetUpDraft, latest_game: str) -> None:
    """Load the draft's own seats, which taps on names edit, from a Start card as Play opens.

    A card that is selected stays so. Otherwise, if the cards have different players, the card of
    `latest_game`, the game that was played last, is selected. If they all have the same players,
    none is selected, and an edit applies to them all.
    """
    if draft.selected_game not in GAME_SCREENS:
        distinct_groups = {frozenset(lineup.seated) for lineup in draft.card_lineups.values()}
        draft.selected_game = "" if len(distinct_groups) == 1 else latest_game
    draft.copy_seats_from(draft.card_lineups[draft.selected_game or latest_game])
    if not draft.selected_game:
        draft.side_by_player = _sides_on_cards(draft)


def _sides_on_cards(draft: SetUpDraft) -> dict[str, int]:
    """Return each player's side, 0 or 1, for the one lineup that all Start cards share.

    It merges the cards' own lineups. Where they disagree, a card whose last game had two sides, as
    Duet has, overrides one whose game had a single list of players.
    """
    side_by_player: dict[str, int] = {}
    two_sided_last = sorted(draft.card_lineups.values(), key=lambda card: len(card.initial_sides))
    for lineup in two_sided_last:
        side_by_player |= lineup.side_by_player
    return side_by_player
