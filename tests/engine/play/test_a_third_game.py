"""A game that gives only what `GameKind` requires is tracked, written and read back."""

import re
from dataclasses import dataclass, replace
from datetime import datetime
from importlib import reload

import pytest

from engine import two_words
from engine.evenings.poster import plan_poster
from engine.evenings.standings import build_evening
from engine.imports import formats
from engine.imports.options import ImportOptions
from engine.play import games, narration, starred_clue
from engine.play.journal import Entry, Journal, Rename, now
from engine.record.columns import COLUMNS
from engine.rules.events import Event, Line
from engine.rules.kind import GameKind, Narration, Tracking
from engine.rules.results import COMPETITIVE, ResultRules
from engine.rules.scorecard import Summary
from engine.rules.states import GameMove
from engine.storage import journal_file
from engine.text.catalogue import using_language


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


def contest_rows(game_name, **scores):
    played_at = datetime(2026, 3, 1, 19)
    shared = {"game_id": game_name, "game": game_name, "mode": COMPETITIVE, "played_at": played_at}
    best = max(scores.values())
    return [
        dict.fromkeys(COLUMNS) | shared | {"player": player, "score": score, "won": score == best}
        for player, score in scores.items()
    ]


def evening_with_a_race():
    return [*contest_rows("two_words", Ann=6, Bo=4, Cy=2), *contest_rows("race", Bo=90, Di=10)]


def test_its_results_stay_off_another_game_s_panel_of_the_poster():
    panel, _race = plan_poster(build_evening(evening_with_a_race())).panels
    piles = [(pile.standing.player, pile.standing.cards, pile.is_winner) for pile in panel.piles]
    assert piles == [("Ann", 6, True), ("Bo", 4, False), ("Cy", 2, False)]


def test_a_sentence_about_any_game_names_it():
    assert games.any_game_title().endswith(" or Race")
    with using_language("ru"):
        assert games.any_game_title().startswith("«Два слова», «Дуэт»")


def test_its_scores_are_not_added_to_the_evening_s_cards():
    evening = build_evening(evening_with_a_race())
    cards = {standing.player: standing.cards for standing in evening.standings}
    assert cards == {"Ann": 6, "Bo": 4, "Cy": 2, "Di": 0}
    assert evening.winners == ("Ann",)
