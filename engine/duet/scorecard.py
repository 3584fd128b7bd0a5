"""What Duet's scorecard says."""

from ..rules.scorecard import KnownRows, Summary, Tally, known, named_in, titled_summary
from ..text.catalogue import N_, _, ngettext, pgettext
from . import missions, narration, record, results
from .game import AGENTS, Game, Reason
from .record import TWO_CLUES

TITLE = N_("Duet")


def of_rows(rows: KnownRows) -> Summary:
    row = rows[0]
    won, score = row.get("won"), row.get("score")
    if won is None:
        headline = _("Result unknown")
    elif won and score is not None:
        headline = _("Won, score {score}", score=score)
    elif score is not None:
        headline = _("Lost, score {score}", score=score)
    else:
        headline = (
            pgettext("a team's result", "Won") if won else pgettext("a team's result", "Lost")
        )
    remarks = []
    if won and "sudden_death_agents" in row:
        remarks.append(_("Won in sudden death"))
    elif not won and row.get("ending") in set(Reason) - {Reason.ALL_AGENTS}:
        remarks.append(narration.ending(Reason(row["ending"])))
    if won is None and score is not None:
        remarks.append(_("Score {score}", score=score))
    if "turns_played" in row:
        remarks.append(ngettext("{n} turn played", "{n} turns played", row["turns_played"]))
    return Summary(
        "open" if won is None else "won" if won else "lost",
        headline,
        _set_up(row.get("mission"), row.get("turns"), row.get("mistakes"), row.get("variant")),
        team=named_in(rows),
        tallies=_tallies(row.get("agents"), row.get("tokens_left"), row.get("turns")),
        remarks=remarks,
    )


@titled_summary.register
def _of_game(game: Game) -> tuple[str, Summary]:
    if not game.over:
        return _(TITLE), _of_unfinished(game)
    shared = {"mode": results.mode(len(game.players)), "variant": record.variant(game)}
    rows = [shared | {"player": name} | record.result(game, name) for name in game.players]
    return _(TITLE), of_rows(known(rows))


def _of_unfinished(game: Game) -> Summary:
    return Summary(
        "open",
        _("Sudden death") if game.sudden_death else _("Still being played"),
        _set_up(None, game.turns, game.mistakes, TWO_CLUES if game.two_clues else None),
        team=game.players,
        tallies=_tallies(game.agents_found, game.tokens, game.turns),
    )


def _set_up(
    mission: str | None, turns: int | None, mistakes: int | None, variant: str | None
) -> list[str]:
    parts = [_(mission)] if mission else []
    if turns is not None and mistakes is not None and mistakes != turns:
        parts.append(missions.spell_numbers(turns, mistakes))
    elif turns is not None:
        parts.append(missions.spell_turns(turns))
    return [*parts, _("Two clues in a row")] if variant == TWO_CLUES else parts


def _tallies(agents: int | None, tokens: int | None, turns: int | None) -> list[Tally]:
    tallies = [] if agents is None else [Tally(_("Agents"), "agent", agents, AGENTS)]
    if tokens is not None:
        tallies.append(Tally(_("Tokens left"), "token", tokens, turns))
    return tallies
