"""An evening as text for a group chat. Its lines are short, and need no fixed-width font."""

from ..play.games import game_title, summarize_rows
from ..record.best_clues import BestClue
from ..rules.scorecard import Pile
from ..text.catalogue import _, format_day, format_list, ngettext
from .standings import Evening, GameRows, Standing, Team
from .wording import headline, summary_facts

_EMOJI_BY_OUTCOME = {"won": "✅", "lost": "❌", "contest": "⭐", "open": "❔"}


def format_chat_message(evening: Evening) -> str:
    """Return the evening as a chat message: its headline, standings, teams, games and clues."""
    trophy = "🏆 " if evening.winners else ""
    paragraphs = [
        [format_day(evening.day), trophy + headline(evening), " · ".join(summary_facts(evening))],
        [_format_standing(standing) for standing in evening.standings],
        [_format_team(team) for team in evening.teams],
        [_format_game(game) for game in evening.games],
        [_format_clue(clue) for clue in evening.best_clues],
    ]
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


def _format_standing(standing: Standing) -> str:
    """Return a player's line of the message, such as "1. Bo: won 1 of 3 games, 11 cards"."""
    wins = ngettext(
        "won {wins} of {n} game", "won {wins} of {n} games", standing.games, wins=standing.wins
    )
    facts = [wins]
    if standing.cards is not None:
        facts.append(ngettext("{n} card", "{n} cards", standing.cards))
    return f"{standing.place}. {standing.player}: {', '.join(facts)}"


def _format_team(team: Team) -> str:
    """Return a team's line of the message, such as "Duet · Ann & Bo: won 0, lost 1"."""
    names = format_list(team.players, "&") or _("Players not recorded")
    results = _("{names}: won {won}, lost {lost}", names=names, won=team.won, lost=team.lost)
    return f"{team.title} · {results}"


def _format_game(game: GameRows) -> str:
    """Return a game's line of the message, such as "⭐ Two Words · Ann won · Ann 6, Bo 4"."""
    summary = summarize_rows(game)
    parts = [
        game_title(game[0]["game"]),
        _(game[0]["mission"]),
        summary.headline,
        format_list(summary.team, "&"),
        ", ".join(_format_pile(pile) for pile in summary.piles),
        ", ".join(f"{tally.label} {tally.count}" for tally in summary.tallies),
    ]
    line = " · ".join(part for part in parts if part)
    return f"{_EMOJI_BY_OUTCOME[summary.outcome]} {line}"


def _format_pile(pile: Pile) -> str:
    """Return a player with their cards, such as "Ann 6", or alone if the pile is not known."""
    return pile.player if pile.cards is None else f"{pile.player} {pile.cards}"


def _format_clue(clue: BestClue) -> str:
    """Return the chat message's line for a game's best clue, with its answer if that is known."""
    line = _("Best clue, by {names}: “{clue}”", names=format_list(clue.givers, "&"), clue=clue.text)
    return f"💬 {line} → {clue.answer}" if clue.answer else f"💬 {line}"
