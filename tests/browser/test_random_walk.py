"""An evening out of order. After every step the screens, the journal and a model agree.

For a long walk: WALK_STEPS=400 WALK_SEED=2 pytest tests/browser/test_random_walk.py
"""

import os
import random
import re
from contextlib import contextmanager, nullcontext

import pytest
from playing import PAIR, stored
from playwright.sync_api import expect

from engine import duet, two_words
from engine.storage.journals import Journals
from scripts import pocket_rig
from scripts.scenes import WORDS

from . import table_models
from .fingers import button, cut_off, named, open_game, reconnect, tap

STEPS = int(os.environ.get("WALK_STEPS", "28"))
SEED = os.environ.get("WALK_SEED", "1")
GUEST = "Di"
LABELS = {"agent": "Agent", "bystander": "Bystander", "assassin": "Assassin", "stop": "End turn"}


def in_dialog(page, name):
    return page.get_by_role("dialog").get_by_role("button", name=name, exact=True)


def log_line(page, number):
    return page.locator("main .log button").nth(number)


class TwoWordsWalk:
    ON_SCREEN = """(screen) => {
      const numbers = (selector) => [...screen.querySelectorAll(selector)].map((n) => +n.innerText);
      if (!("running" in screen.dataset)) return "over";
      return [
        +screen.querySelector("h1").innerText.match(/\\d/),
        screen.querySelector(".setting:not([hidden]) .name")?.innerText ?? null,
        numbers(".pile b"),
      ];
    }"""

    def __init__(self, players):
        self.players, self.game = players, two_words.Game.new(players)

    def model(self, moves):
        return table_models.TwoWords(self.players, moves)

    def expected(self, model):
        piles = [pile for name, pile in model.piles.items() if name in model.here]
        return [model.level, model.setter, [sum(piles)] if model.pair else piles]

    def recorded(self, game):
        piles = [game.shared_pile] if game.cooperative else [game.piles[p] for p in game.present]
        return [game.level, game.setter, piles]

    def move(self, chance, model):
        if not model.setter:
            setter = chance.choice(model.holding)
            return ("sets", setter), f"{setter} sets"
        guesser = chance.choice([name for name in model.here if name != model.setter])
        other = (("wrong",), "Wrong attempt") if model.pair else (("go", None), "Not guessed")
        return chance.choice([(("go", guesser), f"{guesser} guessed"), other])

    def change(self, chance, page, model, moves):
        if not model.pair and not model.over and chance.random() < 0.4:
            name = chance.choice([GUEST, self.players[0]])
            if name in model.here and len(model.here) == 2:
                return None
            tap(page, "More", "Players")
            if name not in model.piles:
                page.get_by_role("textbox", name="New player").fill(name)
            leaves = name in model.here
            known = f"{name} leaves" if leaves else f"{name} comes back"
            tap(page, known if name in model.piles else "Join")
            return [*moves, ("leaves" if leaves else "joins", name)]
        if not model.goes:
            return None
        number = chance.randrange(len(model.goes))
        place, was, others = model.goes[number]
        guesser = chance.choice([name for name in [None, *others] if name != was])
        tap(page, log_line(page, number), in_dialog(page, guesser or "Not guessed"))
        return [*moves[:place], ("go", guesser), *moves[place + 1 :]]


class ClueWalk(TwoWordsWalk):
    """Anyone checks a clue at any time, and some give it. Each quest is "Secret" and a number."""

    def moment(self, model):
        """The name of a moment at which only one player can give a clue, if this is one."""
        if model.over or model.given:
            return None
        if model.tried:
            return "after a wrong attempt"
        return "at a level's last go" if len(model.holding) == 1 else None

    def move(self, chance, model):
        if model.pair and model.setter and not (model.tried or model.given):
            return ("wrong",), "Wrong attempt"
        return super().move(chance, model)

    def change(self, chance, page, model, moves):
        is_free = not self.moment(model)
        if model.over or (is_free and model.goes and chance.random() < 0.3):
            return super().change(chance, page, model, moves)
        quest = f"Secret{chance.randrange(10**6)}"
        tap(page, page.locator("[data-panel=check]"))
        page.keyboard.type(f"hidden bombs\nH B P\n{quest}")
        expect(page.locator(".clue-check .check-ruling")).to_have_attribute("data-ruling", "legal")
        offered = page.locator(".check-whose button").all_inner_texts()
        assert sorted(offered) == sorted(f"Give as {name}'s clue" for name in model.may_give)
        if model.given or (is_free and chance.random() < 0.3):
            tap(page, "Close")
            return None
        setter = chance.choice(model.may_give)
        tap(page, f"Give as {setter}'s clue")
        return [*moves, ("gives", setter, quest)]


class DuetWalk:
    ON_SCREEN = """(screen) => {
      if (!("running" in screen.dataset)) return "over";
      const sides = [...screen.querySelectorAll(".sides button")];
      const chosen = sides.findIndex((side) => side.ariaPressed === "true");
      const tokens = +(screen.querySelector(".tokens")?.innerText ?? 0);
      const giver = chosen < 0 ? null : tokens ? chosen : 1 - chosen;
      return [tokens, +screen.querySelector(".agents").innerText, giver];
    }"""

    def __init__(self, key=None):
        self.halves = key and (key.a, key.b)
        self.game = duet.Game.new(PAIR, 3, 2, key=key)

    def model(self, moves):
        return table_models.Duet(3, 2, self.halves, moves)

    def expected(self, model):
        giver = model.giver if model.tokens or self.halves else None
        return [model.tokens, sum(model.found), giver]

    def recorded(self, game):
        return [game.tokens, game.agents_found, game.giver if game.tokens or game.key else None]

    def move(self, chance, model):
        may_choose = model.free and (model.tokens or self.halves)
        if may_choose and (model.giver is None or chance.random() < 0.3):
            giver = chance.choice([side for side in (0, 1) if side != model.giver])
            return ("gives", giver), f".sides [data-then='{giver}']"
        side = chance.randrange(2) if model.free and not may_choose else 1 - model.giver
        what = chance.choice(["agent"] * 7 + ["bystander"] * 2 + ["stop"] * 4 + ["assassin"])
        if what == "stop" and not (model.in_turn and model.tokens):
            what = "agent"
        if what == "stop" or not self.halves:
            return (what, side, None), LABELS[what] + f" for {PAIR[side]}" * (not model.tokens)
        half = self.halves[1 - side]
        cards = [c for c in range(25) if c not in model.covered and (c, side) not in model.marks]
        card = chance.choice([c for c in cards if half[c] == what] or cards)
        return (half[card], side, card), self.card(card)

    def card(self, number):
        return f".board > :nth-child({number + 1})"

    def change(self, chance, page, model, moves):
        own = [n for n, place in enumerate(model.endings[:3]) if moves[place][0] != "agent"]
        own = [n for n in own if self.model(moves[: model.endings[n]]).tokens]
        if self.halves or not own:
            return None
        turn = chance.choice(own)
        place = model.endings[turn]
        was, side, _ = moves[place]
        what = chance.choice(["agent", "stop" if was == "bystander" else "bystander"])
        if what == "stop" and not self.model(moves[:place]).in_turn:
            what = "agent"
        tap(page, log_line(page, turn))
        tap(page, in_dialog(page, "One agent more" if what == "agent" else LABELS[what]), "Close")
        return [*moves[:place], (what, side, None), *moves[place + (what != "agent") :]]


class SheetWalk(DuetWalk):
    OPEN = "(clues) => clues.map((clue) => parseInt(clue.querySelector('em')?.innerText ?? 0))"

    def model(self, moves):
        return table_models.DuetWithClues(3, 2, None, moves)

    def wants_clue(self, model):
        return model.tokens and not (model.over or model.has_clue)

    def change(self, chance, page, model, moves):
        if not self.wants_clue(model):
            return None
        number = chance.randint(1, 3)
        tap(page, page.locator("[data-panel=check]"))
        page.keyboard.type(f"sea {number}\n")
        expect(page.locator(".sheet-place li:has(b)")).to_have_count(len(model.clues) + 1)
        return [*moves, ("clue", 1 - model.giver, number)]


class TurningWalk(DuetWalk):
    """Its model knows cards by their words, so it never hears that the board was turned."""

    def card(self, number):
        return f".stage .board > :has-text('{WORDS[number]}')"

    def change(self, chance, page, model, moves):
        if model.over:
            return
        corner = page.locator(".stage .board > *").first
        was = corner.inner_text()
        tap(page, "More", "Edit the board", "Rotate")
        tap(page, "Accept")
        expect(corner).not_to_have_text(was, use_inner_text=True)
        for card in model.covered:
            expect(page.locator(self.card(card))).to_contain_text("agent")


WALKS = {
    "party": TwoWordsWalk(["Ann", "Bo", "Cy"]),
    "pair": TwoWordsWalk(PAIR),
    "clues": ClueWalk(["Ann", "Bo", "Cy"]),
    "pair's clues": ClueWalk(PAIR),
    "duet": DuetWalk(),
    "sheet": SheetWalk(),
    "referee": DuetWalk(duet.Key.deal("walk")),
    "turning": TurningWalk(duet.Key.deal("walk")),
}


class AtHome:
    """Two screens of one server."""

    def __init__(self, fixture, game_id):
        self.server, self.game_id, device = fixture("server"), game_id, fixture("device")
        self.pages = [device(is_mobile=True), device(768, 1024, is_mobile=True)]
        for page in self.pages:
            open_game(page, self.server, game_id)

    def journal(self):
        return Journals(self.server.home).open(self.game_id)

    def swap(self):
        self.pages.reverse()

    @contextmanager
    def offline(self):
        cut_off(self.pages[0])
        yield
        reconnect(self.pages[0])

    @contextmanager
    def restart(self):
        self.server.kill()
        yield
        self.server.start()
        reconnect(self.pages[0])


class InAPocket:
    """One tab at a time, with the site gone."""

    # A worker that is slow to hear, for as long as the walk likes.
    HOLD = """() => {
      const [held, post] = [[], Worker.prototype.postMessage];
      Worker.prototype.postMessage = function (...what) {
        held.push(() => post.apply(this, what));
      };
      window.release = () => {
        Worker.prototype.postMessage = post;
        for (const send of held) send();
      };
    }"""

    def __init__(self, fixture, game_id):
        site, self.game_id = fixture("site"), game_id
        self.copy = fixture("tmp_path") / "copy"
        self.pages = [fixture("tablet")]
        pocket_rig.install(self.pages[0], site, fixture("home"), f"play?game={game_id}")
        site.stop()

    def journal(self):
        return Journals(pocket_rig.copy_stored_files(self.pages[0], self.copy)).open(self.game_id)

    def swap(self):
        old = self.pages.pop()
        self.pages.append(old.context.new_page())
        self.pages[0].goto(old.url)
        pocket_rig.wait_for_state(self.pages[0], python="up")
        old.close()

    @contextmanager
    def offline(self):
        self.pages[0].evaluate(self.HOLD)
        yield
        self.pages[0].evaluate("release()")
        expect(self.pages[0].locator(".pad")).to_have_attribute("data-waiting", "0")

    @contextmanager
    def restart(self):
        """The app ends with taps still in its outbox."""
        self.pages[0].evaluate(self.HOLD)
        yield
        self.pages[0].reload()
        pocket_rig.wait_for_state(self.pages[0], python="up")
        expect(self.pages[0].locator(".pad")).to_have_attribute("data-waiting", "0")


CASES = [
    pytest.param(host, kind, marks=[pytest.mark.ci] * (host is InAPocket and kind != "party"))
    for host in (AtHome, InAPocket)
    for kind in WALKS
]


@pytest.mark.parametrize(("place", "kind"), CASES)
def test_the_screens_the_journal_and_a_model_agree_after_every_step(place, kind, request, games):
    walk, chance = WALKS[kind], random.Random(f"{kind} {SEED}")
    game_id = stored(games, walk.game, *[duet.Words(WORDS)] * (kind == "turning"))
    host = place(request.getfixturevalue, game_id)
    # The model's list of moves after each deed that stands, and after those taken back.
    done, undone, trail = [[]], [], []
    moments = set()
    interruptions = ["reload", "elsewhere", "swap", "offline", "restart", "change", "redo", "undo"]
    for step in range(STEPS):
        page, model = host.pages[0], walk.model(done[-1])
        what = chance.choice(["move"] * 12 + ["undo", "change", "swap"] + interruptions)
        if step % 3 == 2 and step // 3 < len(interruptions):  # A short walk still meets each.
            what = interruptions[-1 - step // 3]
        if model.over and what in ("move", "offline", "restart"):
            what = "undo"
        if kind == "sheet" and what == "move" and walk.wants_clue(model) and chance.random() < 0.7:
            what = "change"
        if isinstance(walk, ClueWalk) and what in ("move", "offline", "restart"):
            moment = walk.moment(model)
            if moment and (moment not in moments or chance.random() < 0.5):
                moments.add(moment)
                what = "change"
            elif what == "move" and not model.pair and chance.random() < 0.4:
                what = "change"
        trail.append(what)

        if what in ("move", "offline", "restart"):
            with {"move": nullcontext, "offline": host.offline, "restart": host.restart}[what]():
                for _ in range(5 if (kind, what) == ("pair", "offline") else 1):
                    move, target = walk.move(chance, model)
                    target = (
                        page.locator(target) if target.startswith(".") else button(page, target)
                    )
                    tap(page, target, answered=what == "move")
                    done, undone = [*done, [*done[-1], move]], []
                    model = walk.model(done[-1])
                    if model.over:
                        break
        elif what == "change" and (moves := walk.change(chance, page, model, done[-1])):
            try:
                walk.model(moves)
            except table_models.Illegal:
                expect(page.locator(".notice")).to_contain_text("the move “")
            else:
                done, undone = [*done, moves], []
        elif what == "undo":
            for _ in range(min(len(done) - 1, chance.choice([1, 1, 6 if model.over else 2]))):
                tap(page, page.locator("footer button").first)
                undone.append(done.pop())
        elif what == "redo" and undone:
            tap(page, page.locator("footer button").nth(1))
            done.append(undone.pop())
        elif what == "reload":
            page.reload()
        elif what == "elsewhere":
            tap(page, "More", "Rules")
            named(page, "Back to the game").tap()
            expect(page.locator(".screen[data-position]")).to_be_visible()
        elif what == "swap":
            host.swap()

        model, journal = walk.model(done[-1]), host.journal()
        expected = "over" if model.over else walk.expected(model)
        assert ("over" if journal.game.over else walk.recorded(journal.game)) == expected, trail
        for page in host.pages:
            screen = page.locator(".screen")
            expect(screen).to_have_attribute("data-position", str(journal.position))
            assert screen.evaluate(walk.ON_SCREEN) == expected, trail
            if isinstance(walk, ClueWalk):
                assert [(go.setter, go.quest) for go in journal.game.goes] == model.clues, trail
                shown = re.findall(r"Secret\d+", page.locator(".pad").inner_html())
                assert set(shown) == {quest for _, quest in model.clues if quest}, trail
            if kind == "sheet" and not model.over:
                clues = page.locator(".sheet-place li:has(b)")
                assert clues.evaluate_all(walk.OPEN) == model.open, trail
            expect(page.locator(".refused")).to_be_hidden()
    if isinstance(walk, ClueWalk):
        assert ("after a wrong attempt" if model.pair else "at a level's last go") in moments
