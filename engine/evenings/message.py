"""An evening as text for a group chat. Its lines are short, and need no fixed-width letters."""

from ..play import scorecards
from ..play.games import title_of
from ..record.best_clues import BestClue
from ..rules.scorecard import Pile
from ..text.catalogue import _, listed, ngettext
from .standings import Evening, GameRows, Standing, Team
from .wording import date_of, headline, summary

_MARKS = {"won": "✅", "lost": "❌", "contest": "⭐", "open": "❔"}


def as_text(evening: Evening) -> str:
    opening = [
        date_of(evening),
        f"🏆 {headline(evening)}" if evening.winners else headline(evening),
        " · ".join(summary(evening)),
    ]
    paragraphs = [
        opening,
        [_standing(line) for line in evening.standings],
        [_team(team) for team in evening.teams],
        [_game(game) for game in evening.games],
        [_clue(clue) for clue in evening.best_clues],
    ]
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


def _standing(line: Standing) -> str:
    facts = [
        ngettext("won {wins} of {n} game", "won {wins} of {n} games", line.games, wins=line.wins)
    ]
    if line.cards is not None:
        facts.append(ngettext("{n} card", "{n} cards", line.cards))
    return f"{line.place}. {line.player}: {', '.join(facts)}"


def _team(team: Team) -> str:
    names = listed(team.players, "&") or _("Players not recorded")
    record = _("{names}: won {won}, lost {lost}", names=names, won=team.won, lost=team.lost)
    return f"{team.title} · {record}"


def _game(game: GameRows) -> str:
    told = scorecards.summary_of(game)
    parts = [
        title_of(game[0]["game"]),
        _(game[0]["mission"]),
        told.headline,
        listed(told.team, "&"),
        ", ".join(map(_pile, told.piles)),
        ", ".join(f"{tally.label} {tally.count}" for tally in told.tallies),
    ]
    return f"{_MARKS[told.outcome]} {' · '.join(filter(None, parts))}"


def _clue(clue: BestClue) -> str:
    said = _("Best clue, by {names}: “{clue}”", names=listed(clue.givers, "&"), clue=clue.text)
    return f"💬 {said} → {clue.answer}" if clue.answer else f"💬 {said}"


def _pile(pile: Pile) -> str:
    return pile.player if pile.cards is None else f"{pile.player} {pile.cards}"
