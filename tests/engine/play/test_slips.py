"""A slip that is put right leaves the game that would have been played without it."""

import random
from collections import Counter
from dataclasses import replace

import folders
import pytest
from playing import PAIR, after
from sizes import sized

from engine import IllegalMove, duet, two_words
from engine.duet import Agent, Assassin, Bystander, Cover, Guess, InvalidClue, SideDone, Stop
from engine.duet.board import turned_card, turned_grid
from engine.duet.editable_turns import split_into_turns
from engine.duet.moves import LastingWords
from engine.duet.turn_edits import EditTurn
from engine.errors import StaleTap
from engine.play.journal import Entry, Journal, Redo, Undo, now
from engine.storage import journal_file
from engine.storage.upgrades.old_events import FixTurn
from engine.two_words import Guessed, Missed, Skipped, WrongGuess
from engine.two_words.fixes import FixGo, FixSetter
from scripts.scenes import WORDS
from ui.table.games.duet.taps import parse_tap

NEW = duet.Game.new(PAIR)


def played(game, *actions):
    journal = Journal.begin(game)
    for action in actions:
        journal = journal.add(Entry(action, now()))
    return journal


def entered(start, turns, first=0):
    """The moves of a scorekeeper who taps these turns, whichever side the tracker shows."""
    game, moves = start, []
    for number, taps in enumerate(turns):
        for tap in taps:
            if len(game.ended_turns) > number and tap == "stop":  # It has ended by itself.
                continue
            giver = game.giver if game.turns_so_far else first
            giver = first if giver is None else giver
            what, card = tap if isinstance(tap, tuple) else (tap, None)
            guesser = PAIR[1 - giver]
            move = {
                "agent": Agent(guesser, card),
                "bystander": Bystander(guesser, card),
                "assassin": Assassin(guesser, card),
                "stop": Stop(guesser),
                "penalty": InvalidClue(PAIR[giver]),
                "cover": Cover(card),
                "done": SideDone(PAIR[(card or 0) % 2]),
            }[what]
            game, moves = game.play(move), [*moves, move]
    return moves


def stops(*counts):
    return [["agent"] * count + ["stop"] for count in counts]


@pytest.mark.parametrize("more", [(), (1, 1)])
def test_an_agent_comes_off_and_goes_on_under_a_turn_that_ended_by_itself(more):
    nine = entered(NEW, stops(4, 1, 3, 1, 2, 1, *more))
    fewer = played(NEW, *nine, EditTurn(2, "remove_agent"))
    assert (fewer.game.agents_found, fewer.game.tokens) == (11 + len(more), 3 - len(more))
    assert [t.giver for t in fewer.game.ended_turns] == [
        t.giver for t in after(NEW, *nine).ended_turns
    ]
    assert fewer.add(Entry(EditTurn(2, "add_agent"), now())).game == after(NEW, *nine)


def test_an_agent_that_makes_a_later_one_the_ninth_and_format_2s_refusal_of_it():
    eight = entered(NEW, stops(4, 1, 2, 1, 2, 1))
    game = played(NEW, *eight, EditTurn(2, "add_agent")).game
    assert (game.agents_found, game.tokens, game.finished_side) == (12, 3, 0)
    with pytest.raises(IllegalMove):
        played(NEW, *eight, FixTurn(2, "add_agent"))


def test_a_missed_ninth_agent_goes_in_once_the_partner_has_the_later_clues():
    moves = entered(NEW, stops(2, 8, 3, 1))
    with pytest.raises(IllegalMove, match="Bo's side is finished"):
        played(NEW, *moves, EditTurn(1, "add_agent"))
    game = played(NEW, *moves, EditTurn(1, "finished 1"), EditTurn(1, "add_agent")).game
    assert game == after(NEW, *entered(NEW, stops(2, 9, 3, 1)))


@pytest.mark.parametrize(
    ("turn", "changes", "named"),
    [
        (0, "assassin", "The game is over"),
        (0, "remove_agent", "must guess at least once"),
        (0, "finished 0", "cannot be finished yet"),
        (0, "word 3 4", "cannot be changed like that"),
        (0, "split x", "cannot be changed like that"),
        (0, "", "cannot be changed like that"),
        (1, "join", "cannot be changed like that"),
        (2, "add_agent", "no such turn"),
    ],
)
def test_what_no_game_could_have_had_is_refused(turn, changes, named):
    with pytest.raises(IllegalMove, match=named):
        played(NEW, *entered(NEW, stops(1, 1)), EditTurn(turn, changes))


def test_a_refereed_turn_takes_a_penalty_and_keeps_its_guesses():
    start = duet.Game.new(PAIR, key=duet.Key.deal("slips"))
    moves = [Guess("Bo", start.key.a.index("agent")), Stop("Bo")]
    fixed = played(start, *moves, EditTurn(0, "add_penalty"))
    assert fixed.game == after(start, InvalidClue("Ann"), *moves)
    with pytest.raises(IllegalMove, match="Tableside has revealed"):
        played(start, *moves, EditTurn(0, "bystander"))


def test_sudden_death_is_edited_and_gives_way_to_a_turn():
    start = duet.Game.new(PAIR, 2)
    moves = [InvalidClue("Ann"), Bystander("Bo"), Agent("Ann"), Agent("Bo"), Assassin("Bo")]
    game = played(start, *moves, EditTurn(1, "remove_guess 2, swap 0, late_agent 1")).game
    assert (game.found_by_side, game.over) == ((0, 3), False)
    game = played(start, *moves, EditTurn(0, "remove_penalty")).game
    assert game == after(start, *moves[1:3], Stop("Ann"), *moves[3:])


def random_duet(chance):
    """A finished game, as its set-up and the taps of each turn. Sudden death is one more list."""
    turns = chance.randint(5, 11)
    start = duet.Game.new(PAIR, turns, chance.choice([turns, turns, 2]))
    game, taps, cards = start, [], chance.sample(range(24), 24)
    while not game.over:
        choices = ["agent"] * 24 + [("agent", cards[-1])] * 6 + ["bystander"] * 4 + ["penalty"]
        choices += ["stop"] * 12 + [("cover", cards[-1])] * 3 + [("done", 0), ("done", 1)] * 4
        tap = chance.choice(choices)
        tried = [list(turn) for turn in taps] + [[]] * (len(taps) == len(game.ended_turns))
        if isinstance(tap, tuple) and tap[0] != "agent" and not tried[-1]:
            tried.pop()
        if not tried or (tap == "penalty" and tried[-1]):
            continue
        tried[-1] = [*tried[-1], tap]
        try:
            game, taps = after(start, *entered(start, tried)), tried
        except IllegalMove:
            continue
        if isinstance(tap, tuple) and tap[0] != "done":
            cards.pop()
    for turn, was in zip(taps, game.ended_turns, strict=False):
        if was.ending == "stop" and "stop" not in turn and turn is not taps[-1]:
            turn.append("stop")
    return start, taps, game


def duet_slips(taps, n):
    """Each slip that turn n could have had: its kind, the turns entered for it, and the fix."""
    turn = taps[n]

    def swapped(old, *new):
        place = turn.index(old)
        return [*taps[:n], [*turn[:place], *new, *turn[place + 1 :]], *taps[n + 1 :]]

    yield "extra penalty", swapped(turn[0], "penalty", turn[0]), "remove_penalty"
    for tap in dict.fromkeys(turn):
        match tap:
            case "agent":
                yield "extra agent", swapped(tap, tap, tap), "remove_agent"
                yield "missed agent", swapped(tap), "add_agent"
            case "penalty":
                yield "missed penalty", swapped(tap), "add_penalty"
            case "bystander":
                yield "ending", swapped(tap, "stop"), "bystander"
            case "stop":
                yield "ending", swapped(tap, "bystander"), "stop"
            case ("agent" | "cover" as what, card):
                yield f"word of {what}", swapped(tap, (what, 24)), f"word 24 {card}"
            case ("done", side) if turn is not taps[-1]:  # In the last, it changes nothing.
                yield "missed finish", swapped(tap), f"finished {side}"
                yield "wrong finish", swapped(tap, ("done", 1 - side)), f"finished {side}"
    yield "false cover", swapped(turn[0], turn[0], ("cover", 24)), "uncover 24"
    if turn[:2] == ["agent", "agent"]:
        yield "extra stop", [*taps[:n], ["agent", "stop"], turn[1:], *taps[n + 1 :]], "join"
    if turn[-1] == "stop" and taps[n + 1 :]:
        agents = sum("agent" in (tap, tap[0]) for tap in turn)
        joined = [*taps[:n], turn[:-1] + taps[n + 1], *taps[n + 2 :]]
        yield "missed stop", joined, f"split {agents}"
    if turn == ["bystander"] and taps[n + 1 :]:
        yield "missed turn", [*taps[:n], *taps[n + 1 :]], "split 0"
    if not any(tap[0] == "done" for other in taps for tap in other):
        yield "false finish", [*taps[:n], [*turn, ("done", n)], *taps[n + 1 :]], "finished"


def finish(start, moves):
    """Which side was finished, and at how many agents."""
    games = (step.after for step in played(start, *moves).steps)
    return next(
        ((g.finished_side, g.agents_found) for g in games if g.finished_side is not None), None
    )


def would_show(start, kind, slipped, moves, taps):
    """Nobody taps on blindly once the tracker wrongly ends a turn or finishes a side."""
    game, true = after(start, *moves), after(start, *entered(start, taps))
    found = [sum("agent" in (tap, tap[0]) for tap in turn) for turn in slipped]
    found = found[: len(slipped) - bool(true.late_guesses)]
    if game.late_guesses != true.late_guesses or [t.agents for t in game.turns_so_far] != found:
        return True
    if kind in ("missed stop", "extra stop", "missed turn"):
        return finish(start, moves) not in (None, finish(start, entered(start, taps)))
    if "finish" in kind:
        return False
    return [t.giver for t in game.turns_so_far] != [t.giver for t in true.ended_turns]


def mends(start, slipped, fix, true):
    journal = played(start, *slipped)
    fixed = journal.add(Entry(fix, now()))
    assert fixed.game == true
    assert fixed.add(Entry(Undo(), now())).game == journal.game
    assert journal_file.read(fixed.id, journal_file.write(fixed)) == fixed


def test_any_slip_in_a_duet_game_is_put_right_and_the_fix_undone():
    met = Counter()
    for seed in range(sized(36, in_ci=150)):
        chance = random.Random(seed)
        start, taps, true = random_duet(chance)
        for n in range(len(true.ended_turns)):
            for kind, slipped, changes in duet_slips(taps, n):
                if met[kind] == sized(8, in_ci=1000):
                    continue
                try:
                    moves = entered(start, slipped)
                except IllegalMove:  # The tracker would have shown this slip at once.
                    continue
                if would_show(start, kind, slipped, moves, taps):
                    continue
                drafts = split_into_turns(played(start, *moves).steps)
                turn = next((m for m, d in enumerate(drafts) if 24 in d.found_earlier), n)
                print(seed, n, kind)  # A failure then names its game.
                mends(start, moves, EditTurn(turn, changes), true)
                met[kind] += 1
    assert len(met) == 14, met


@pytest.mark.parametrize("seed", range(sized(10, in_ci=200)))
def test_any_slip_in_two_words_is_put_right_and_the_fix_undone(seed):
    chance = random.Random(seed)
    players = ["Ann", "Bo", "Cy", "Di", "Eve"][: 2 + seed % 4]
    start, goes = two_words.Game.new(players), []
    for setter in [name for _ in range(3) for name in chance.sample(players, len(players))]:
        guessed = [Guessed(setter, other) for other in players if other != setter]
        goes.append(chance.choice([*guessed, Missed(setter), Skipped(setter)]))
    true, n = after(start, *goes), chance.randrange(len(goes))
    go = true.goes[n]
    wrong = Missed(go.setter) if go.guesser else Guessed(go.setter, players[go.setter == "Ann"])
    fix = FixGo(n, go.outcome, go.guesser or "")
    mends(start, [*goes[:n], wrong, *goes[n + 1 :]], fix, true)

    other = chance.choice([m for m, g in enumerate(true.goes) if g.level == go.level and m != n])
    slipped = list(goes)
    for here, there in ((n, other), (other, n)):
        slipped[here] = replace(goes[here], setter=goes[there].setter)
        if true.goes[here].guesser == goes[there].setter:
            slipped[here] = replace(slipped[here], guesser=goes[here].setter)
    mends(start, slipped, FixSetter(n, go.setter), true)


def test_a_new_setter_gives_the_old_one_their_hand_back():
    three = two_words.Game.new(["Ann", "Bo", "Cy"])
    assert played(three, Guessed("Ann", "Bo"), FixSetter(0, "Cy")).game.players_with_cards == (
        "Ann",
        "Bo",
    )
    pair = played(two_words.Game.new(PAIR), Missed("Ann"), WrongGuess("Bo"), FixSetter(0, "Bo"))
    assert pair.game.setter_awaiting_retry == "Ann"


def with_words(journal, words):
    return journal.add(Entry(parse_tap({"do": "words", "words": list(words)}, journal.game), now()))


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_covers_marks_and_fixes_turn_with_the_words(quarters):
    moves = [Agent("Bo", 1), Agent("Bo"), Stop("Bo"), Cover(3), FixTurn(0, "bystander 7")]
    moves += [EditTurn(0, "word 1 2"), Agent("Ann", 9), Undo()]
    before = played(NEW, LastingWords(WORDS), *moves)
    journal = with_words(before, turned_grid([*WORDS[:24], "corrected"], quarters))
    board = journal.add(Entry(Redo(), now())).game.board
    assert {board.words[card] for card in board.agents} == {WORDS[2], WORDS[3], WORDS[9]}
    assert [board.words[card] for card, _side in board.marks] == [WORDS[7]]
    assert with_words(journal, WORDS).game == before.game
    assert journal_file.read(journal.id, journal_file.write(journal)) == journal
    with pytest.raises(StaleTap):
        journal.require_fresh(Entry(Agent("Ann", 9), now()), before.position)


def test_the_key_turns_with_the_words_but_not_with_the_first_ones():
    start = duet.Game.new(PAIR, key=duet.Key.deal("slips"))
    card = start.key.a.index("agent")
    journal = with_words(played(start, Guess("Bo", card)), WORDS)
    assert journal.game.key == start.key
    for words in (
        turned_grid(WORDS, 1),
        turned_grid(WORDS, 2),
        ["new", *turned_grid(WORDS, 2)[1:]],
    ):
        journal = with_words(journal, words)
    assert (journal.game.key.a, journal.game.key.b) == (start.key.a[::-1], start.key.b[::-1])
    assert journal.game.board.agents == {turned_card(card, 2)} == {24 - card}


def test_the_stored_journals_of_format_3_open():
    folder = folders.FIXTURES / "format-3"
    pair, party = (
        journal_file.read(name, (folder / f"{name}.csv").read_bytes()).game
        for name in ("duet", "two_words")
    )
    assert (pair.found_by_side, pair.tokens, pair.board.agents) == ((2, 1), 6, {9})
    assert pair.board.words[9] == WORDS[1]
    assert party.piles == {"Ann": 0, "Bo": 1, "Cy": 1}
