"""A program written against release 07cafa9. It uses every name in that release's docs/library.md.

`observations` returns what it sees, as JSON values. The release's own answers are kept in
tests/fixtures/release-07cafa9/observations.json.
"""

import json
from datetime import date

from engine import IllegalMove, charts, clues, duet, history, stats, two_words

OF_A_HISTORY = """games evenings calendar results_over_time standings points level_strength
who_guesses_whom cooperative_scores tiers duet_over_time duet_endings agents_per_turn tokens_left
sudden_death duet_by_mission duet_by_pair""".split()  # noqa: SIM905
OF_A_PLAYER = ["records", "partners", "rivals"]


def columns(table):
    written = json.loads(table.to_json(orient="split", date_format="iso", double_precision=6))
    return {name: [row[n] for row in written["data"]] for n, name in enumerate(written["columns"])}


def refused(game, move):
    try:
        game.play(move)
    except IllegalMove as refusal:
        return isinstance(refusal, ValueError) and bool(str(refusal))
    return False


def two_words_games():
    party = two_words.Game.new(["Ann", "Bo", "Cy"], cheat_code=False)
    seen = [[party.level, party.over, party.winners, party.shared_pile, party.tier]]
    for _ in range(3):
        party = party.play(two_words.Guessed(setter="Ann", guesser="Bo"))
        seen.append(refused(party, two_words.Missed("Ann")))
        party = party.play(two_words.Missed(setter="Bo")).play(two_words.Skipped(setter="Cy"))
        seen.append([party.level, party.piles, party.over, party.winners])
    pair = two_words.Game.new(players=["Ann", "Bo"], cheat_code=True)
    for _ in range(3):
        pair = pair.play(two_words.WrongGuess(setter="Ann")).play(two_words.Guessed("Ann", "Bo"))
        pair = pair.play(two_words.WrongGuess("Bo")).play(two_words.WrongGuess("Bo"))
        seen.append([pair.shared_pile, pair.tier.title, pair.winners])
    return seen


def duet_games():
    def state(game):
        outcome = game.outcome and [game.outcome.won, game.outcome.reason.name]
        return [game.tokens, game.agents_found, game.sudden_death, game.score, outcome]

    def states(game, *moves):
        return [state(game := game.play(move)) for move in moves]

    key = duet.Key.deal("Release")
    words = [f"word{letter}" for letter in "abcdefghijklmnopqrstuvwxy"]
    return [
        sorted(reason.name for reason in duet.Reason),
        [key.a, key.b, key == duet.Key.deal(code="RELEASE")],
        states(
            duet.Game.new([["Ann", "Cy"], "Bo"], turns=9, mistakes=None, two_clues=True),
            duet.Agent(guesser="Bo"),
            duet.Words(words=words),
            duet.Cover(card=3),
            duet.Stop(guesser="Bo"),
            duet.Clue(giver="Ann", word="sea", number=2),
            duet.InvalidClue(giver="Ann"),
            duet.Bystander(guesser="Bo", card=4),
            duet.Assassin(guesser="Cy", card=5),
        ),
        states(
            duet.Game.new(players=["Ann", "Bo"]),
            *[duet.Agent("Bo")] * 6,
            duet.Stop("Bo"),
            *[duet.Agent("Ann")] * 3,
            duet.SideDone(giver="Ann"),
            *[duet.Agent("Ann")] * 6,
        ),
        states(duet.Game.new(["Ann", "Bo"], 1), duet.Bystander("Bo"), duet.Bystander("Ann")),
        states(duet.Game.new(["Ann", "Bo"], 1, 0), duet.Bystander("Bo")),
        states(
            duet.Game.new(["Ann", "Bo"], key=key),
            duet.Guess(guesser="Bo", card=key.a.index("agent")),
            duet.Guess("Bo", key.a.index("assassin")),
        ),
    ]


def verdicts():
    given = [
        clues.compare(a="neighbourly", b="Neighbour"),
        clues.check_duet(clue="ear, three", words="EARTHQUAKE, ICE CREAM"),
        clues.check_duet("sky", ["WOOD", "ICE CREAM"]),
        clues.check_two_words("Дракула кругом", quest="Алукард", others="Г Д К", cheat_code=False),
    ]
    assert all(isinstance(v, clues.Verdict) and isinstance(v.ruling, clues.Ruling) for v in given)
    return [[v.ruling, bool(v.reasons), v.marks] for v in given]


def figures(games):
    seen = {name: columns(getattr(stats, name)(games)) for name in OF_A_HISTORY}
    seen |= {name: columns(getattr(stats, name)(games, "Ann")) for name in OF_A_PLAYER}
    chosen = stats.select(
        games,
        game="duet",
        mode="cooperative",
        player="Ann",
        since=date(2020, 1, 1),
        until=date(2030, 1, 1),
    )
    drawn = [*charts.sessions(games), *charts.two_words(games), *charts.duet(games)]
    assert all(chart.to_dict()["$schema"] for chart in [*drawn, *charts.player(games, "Ann")])
    return seen | {"select": columns(chosen[["game_id", "player"]])}


def files(home, scratch):
    log = scratch / "log.csv"
    log.write_text("Evening,Players,Result\n01/02/2024,Ann+Bo,won\nsoon,Ann+Bo,lost\n")
    choices = {"day_first": True, "columns": {"date": "Evening"}, "game": "duet"}
    reports = [history.import_file(log, scratch / "logged", **choices) for _ in range(2)]
    history.export_csv(path=scratch / "export.csv", home=home)
    history.backup(path=scratch / "backup.zip", home=home)
    for name in ("export.csv", "backup.zip"):
        reports.append(history.import_file(path=scratch / name, home=scratch / f"from-{name}"))
    assert all(skipped.where and skipped.why for skipped in reports[0].skipped)
    return [[len(report.added), len(report.known), len(report.skipped)] for report in reports]


def observations(home, scratch):
    games = history.load(home=home)
    assert set(games) - {"Snacks"} <= set(history.sample())
    seen = {
        "two_words": two_words_games(),
        "duet": duet_games(),
        "clues": verdicts(),
        "load": columns(games),
        "stats": figures(games),
        "files": files(home, scratch),
    }
    return json.loads(json.dumps(seen))
