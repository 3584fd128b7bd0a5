"""What Duet's scorecard says."""

from collections.abc import Mapping
from typing import Any

from ..rules.scorecard import KnownRows, Summary, Tally, player_names, team_headline, team_outcome
from ..text.catalogue import _, ngettext
from . import missions, narration
from .game import AGENTS, Game, Reason
from .tracking import TWO_CLUES

_LOSING_REASONS = set(Reason) - {Reason.ALL_AGENTS}


def summarize_rows(rows: KnownRows) -> Summary:
    """Return what the scorecard says about a game in the history.

    All its players have one result, so the first row gives it.
    """
    row = rows[0]
    two_clues = row.get("variant") == TWO_CLUES
    return Summary(
        team_outcome(row.get("won")),
        _headline(row.get("won"), row.get("score")),
        _set_up_labels(row.get("mission"), row.get("turns"), row.get("mistakes"), two_clues),
        team=player_names(rows),
        tallies=_tallies(row.get("agents"), row.get("tokens_left"), row.get("turns")),
        remarks=_remarks(row),
    )


def summarize_unfinished(game: Game) -> Summary:
    """Return what the scorecard says about a game in play: its agents and tokens so far."""
    mission = None  # The state does not know its city. Only the journal does.
    set_up = _set_up_labels(mission, game.turns, game.mistakes, game.two_clues)
    return Summary(
        outcome="open",
        headline=_("Sudden death") if game.sudden_death else _("Still being played"),
        set_up=set_up,
        team=game.players,
        tallies=_tallies(game.agents_found, game.tokens, game.turns),
    )


def _headline(won: bool | None, score: int | None) -> str:
    """Return the result in words, with the score where both are known."""
    if won is None or score is None:
        return team_headline(won)
    if won:
        return _("Won, score {score}", score=score)
    return _("Lost, score {score}", score=score)


def _remarks(row: Mapping[str, Any]) -> list[str]:
    """Return a scorecard's small print: how the game ended, and how many turns it took.

    The score is here only if the result is unknown, since otherwise the headline has it.
    """
    won = row.get("won")
    remarks = []
    if won and "sudden_death_agents" in row:
        remarks.append(_("Won in sudden death"))
    elif not won and row.get("ending") in _LOSING_REASONS:
        remarks.append(narration.describe_ending(Reason(row["ending"])))
    if won is None and "score" in row:
        remarks.append(_("Score {score}", score=row["score"]))
    if "turns_played" in row:
        remarks.append(ngettext("{n} turn played", "{n} turns played", row["turns_played"]))
    return remarks


def _set_up_labels(
    mission: str | None, turns: int | None, mistakes: int | None, two_clues: bool
) -> list[str]:
    """Return the labels that follow the title on a scorecard: the city, turns and variant.

    Mistakes are named only where their number differs from the turns'.
    """
    labels = [_(mission)] if mission else []
    if turns is not None and mistakes is not None and mistakes != turns:
        labels.append(missions.format_turns_and_mistakes(turns, mistakes))
    elif turns is not None:
        labels.append(missions.format_turns(turns))
    if two_clues:
        labels.append(_("Two clues in a row"))
    return labels


def _tallies(agents: int | None, tokens: int | None, turns: int | None) -> list[Tally]:
    """Return the rows of pieces that a scorecard draws, for agents found and for tokens left.

    A row is left out if its count is unknown.
    """
    tallies = []
    if agents is not None:
        tallies.append(Tally(_("Agents"), piece="agent", count=agents, places=AGENTS))
    if tokens is not None:
        tallies.append(Tally(_("Tokens left"), piece="token", count=tokens, places=turns))
    return tallies
