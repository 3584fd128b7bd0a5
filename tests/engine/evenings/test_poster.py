"""What an evening's poster shows, and that any evening has one."""

from datetime import datetime, timedelta
from itertools import count

import pytest
from at_the_table import asked, text_of
from playing import ODD_ROWS, party_game, won_duet

from engine.evenings import poster
from engine.evenings.standings import build_evening
from engine.record.columns import COLUMNS
from engine.samples import simulation
from engine.storage import store
from engine.text.catalogue import using_language

_numbers = count()


def game(name, seats, **shared):
    number = next(_numbers)
    at = datetime(2026, 3, 1, 19) + timedelta(seconds=number)
    empty = {column: "" if kind == "str" else None for column, (kind, _) in COLUMNS.items()}
    common = empty | {"game_id": f"g{number}", "game": name, "played_at": at} | shared
    return [common | {"player": player, "score": score, "won": won} for player, score, won in seats]


def contest(**piles):
    most = max(piles.values())
    return game("two_words", [(player, cards, cards == most) for player, cards in piles.items()])


def duet(won, players=("Ann", "Bo"), **shared):
    return game("duet", [(player, None, won) for player in players], **shared)


def pair(cards, tier):
    return game("two_words", [("Ann", cards, cards >= 4), ("Bo", cards, cards >= 4)], tier=tier)


def poster_of(*games):
    return poster.plan_poster(build_evening(row for rows in games for row in rows))


def test_piles_are_the_whole_evening_s_and_its_winners_are_crowned():
    [panel] = poster_of(contest(Ann=6, Bo=4, Cy=2), contest(Ann=4, Bo=6, Cy=0)).panels
    shown = [(pile.standing.player, pile.height, pile.is_winner) for pile in panel.piles]
    assert shown == [("Ann", 10, True), ("Bo", 10, True), ("Cy", 2, False)]
    assert (panel.highlight, panel.teams) == (None, [])


def test_tall_piles_shrink_alike_and_none_vanishes():
    [panel] = poster_of(*(contest(Ann=8, Bo=4, Cy=int(n == 0)) for n in range(30))).panels
    assert [pile.height for pile in panel.piles] == [24, 12, 1]
    assert [pile.standing.cards for pile in panel.piles] == [240, 120, 1]


def test_a_crowd_is_cut_short_and_the_rest_are_counted():
    crowd = contest(**{f"P{n}": n for n in range(15)})
    teams = [duet(True, ("Ann", f"P{n}")) for n in range(6)]
    two_words, duets = poster_of(*teams, crowd).panels
    assert (len(two_words.piles), two_words.more_players) == (12, 3)
    assert (len(duets.teams), duets.more_teams) == (4, 2)


@pytest.mark.parametrize(
    ("games", "margin", "outcome"),
    [
        ([(True, 3, 15), (True, 1, 15), (False, 0, 9)], "1 token to spare", "won"),
        ([(True, 0, 15), (False, 2, 14)], "Not a token to spare", "won"),
        ([(True, 4, 15), (False, 2, 13), (False, 0, 5)], "2 agents short", "lost"),
        ([(True, 1, 15), (False, 2, 14)], "1 token to spare", "won"),
        ([(False, 1, 14), (False, 1, 3), (True, None, None)], "1 agent short", "lost"),
    ],
)
def test_the_narrowest_duet_came_nearest_to_ending_the_other_way(games, margin, outcome):
    played = [duet(won, tokens_left=tokens, agents=agents) for won, tokens, agents in games]
    narrowest = poster_of(*played).panels[0].highlight
    assert (narrowest.margin, narrowest.summary.outcome) == (margin, outcome)
    assert narrowest.heading == "The narrowest Duet"


def test_nothing_is_called_narrowest_without_a_comparison():
    [only] = poster_of(duet(True, tokens_left=2, mission="Cairo")).panels
    assert (only.highlight.heading, only.highlight.city, only.teams) == ("", "Cairo", [])
    [unmeasured] = poster_of(duet(True), duet(False)).panels
    assert unmeasured.highlight is None
    assert [(team.won, team.lost) for team in unmeasured.teams] == [(1, 1)]


def test_a_pair_shows_its_biggest_pile_with_its_tier():
    [panel] = poster_of(pair(8, "RARE ACHIEVEMENT"), pair(2, "GAME OVER… CONTINUE?")).panels
    assert (panel.highlight.summary.headline, panel.highlight.tier) == ("RARE ACHIEVEMENT", 2)


def test_the_game_that_crowned_someone_leads_or_else_the_most_played():
    def order(*games):
        return [panel.game for panel in poster_of(duet(True), duet(True), *games).panels]

    assert order(contest(Ann=2, Bo=1, Cy=1)) == ["two_words", "duet"]
    assert order(pair(4, "NORMAL DIFFICULTY")) == ["duet", "two_words"]


def test_the_last_two_starred_clues_are_shown():
    games = [duet(True, best_clue=clue) for clue in ("sea 2", "tea 3", "cold 1")]
    assert [clue.text for clue in poster_of(*games).clues] == ["tea 3", "cold 1"]


def test_names_stay_text_and_history_does_not_wait_for_the_poster(games):
    names = ["<b>", "=1+1", "constructor"]
    game_id = party_game(games, names)
    won_duet(games, names[1:])
    html = asked(f"poster?game={game_id}")["html"]
    assert "Winner of the evening <b> 2 games" in text_of(html).replace("★ ", "")
    assert all(name in text_of(html) for name in names)
    history = asked("history")["html"]
    assert f"poster?game={game_id}" in history and "Winner of the evening" not in history


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_odd_or_sample_evening_has_a_poster(home, language):
    home.mkdir(exist_ok=True)
    (home / "history.csv").write_text(ODD_ROWS, encoding="utf-8")
    game_ids = [*store.read(home).games, *list(simulation.sample_journals())[::6]]
    assert len(game_ids) > 20
    with using_language(language):
        for game_id in game_ids:
            text = text_of(asked(f"poster?game={game_id}")["html"].partition("</style>")[2])
            assert text.endswith("Tableside") and "None" not in text


def test_a_game_that_has_gone_has_no_poster():
    assert asked("poster?game=constructor") == {"trouble": "That game is no longer in the history."}
