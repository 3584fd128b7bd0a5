"""A game that gives only what `GameKind` requires is tracked, written and read back."""

import re
from dataclasses import dataclass, replace
from importlib import reload

import pytest

from engine import two_words
from engine.imports import formats
from engine.imports.options import ImportOptions
from engine.play import games, narration, starred_clue
from engine.play.journal import Entry, Journal, Rename, now
from engine.rules.events import Event, Line
from engine.rules.kind import GameKind, Narration, Tracking
from engine.rules.results import COMPETITIVE, ResultRules
from engine.rules.scorecard import Summary
from engine.rules.states import GameMove
from engine.storage import journal_file


@dataclass(frozen=True)
class Win(GameMove):
    player: str


@dataclass(frozen=True)
class Race:
    players: tuple
    winner: str = ""
    stage = None

    @property
    def over(self):
        return bool(self.winner)

    def play(self, move):
        return replace(self, winner=move.player)


RACE = GameKind(
    name="race",
    english_title="Race",
    state_class=Race,
    tracking=Tracking(
        # Two Words has an event of this name too.
        events=[Event("guessed", Win, {"player": "player"})],
        set_up_lines=lambda game: [Line("player", player) for player in game.players],
        parse_set_up=lambda lines: Race(tuple(line.player for line in lines if line.player)),
        rename_players=lambda game, new_name: Race(tuple(map(new_name, game.players))),
        result=lambda game, player: {"score": None, "won": player == game.winner},
    ),
    narration=Narration(
        describe_move=lambda before, move: f"{move.player} won", progress=lambda game: "running"
    ),
    results=ResultRules(
        title_pattern=re.compile("race"),
        full_title="Race",
        mode=lambda players: COMPETITIVE,
        check_players=lambda players: None,
    ),
    summarize_rows=lambda rows: Summary("contest", "Finished"),
    summarize_unfinished=lambda game: Summary("open", "Running"),
)


@pytest.fixture(autouse=True)
def registered():
    """Register the race. journal_file builds its tables of events as it is imported."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(games.GAMES, RACE.name, RACE)
        patch.setitem(games._KIND_BY_STATE_CLASS, Race, RACE)
        reload(journal_file)
        yield
    reload(journal_file)


def written_and_read(game, move):
    journal = Journal.begin(game).add(Entry(move, now()))
    return journal_file.read(journal.id, journal_file.write(journal))


def test_it_is_tracked_with_no_clues_and_no_fixes():
    race = written_and_read(Race(("Ann", "Bo")), Win("Bo"))
    assert race.game.winner == "Bo"
    assert race.add(Entry(Rename("Bo", "Cy"), now())).game == Race(("Ann", "Cy"), "Cy")
    assert narration.describe_undo(race) == "Bo won"
    assert starred_clue.given_clues(race) == []
    assert "Running" in games.draw_game_scorecard(race.start)
    assert "Finished" in games.draw_game_scorecard(race.game)


def test_its_events_do_not_hide_those_of_another_game():
    pair = written_and_read(two_words.Game.new(["Ann", "Bo"]), two_words.Guessed("Ann", "Bo"))
    assert pair.game.shared_pile == 2


def test_a_log_that_names_the_winner_of_two_rivals_raises_no_question():
    log = b"Date,Game,Players,Winner\n2024-01-13,Race,Ann & Bo,Bo\n"
    parsed = formats.parse_file(log, ImportOptions())
    assert list(parsed.questions) == []
    [race] = parsed.games
    assert [(row["player"], row["won"]) for row in race.rows] == [("Ann", False), ("Bo", True)]
