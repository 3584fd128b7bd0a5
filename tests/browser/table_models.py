"""Both games worked out again from their rules, with none of the engine's code.

Each replays a list of moves, and raises Illegal where the rules forbid one.
"""


class Illegal(Exception):
    pass


def require(condition):
    if not condition:
        raise Illegal


class TwoWords:
    """A move is a method's name and its arguments, such as ("go", guesser or None)."""

    def __init__(self, players, moves):
        self.pair = len(players) == 2
        self.piles, self.here = dict.fromkeys(players, 0), list(players)
        self.level, self.holding, self.drew = 1, list(players), set(players)
        self.chosen, self.tried, self.goes = None, False, []
        # The clue in play, and each finished go's: whose it is, and its quest.
        self.given, self.clues = None, []
        for place, (move, *names) in enumerate(moves):
            require(not self.over)
            self.place = place
            getattr(self, move)(*names)

    @property
    def over(self):
        return not self.holding

    @property
    def setter(self):
        return self.chosen or (self.holding[0] if len(self.holding) == 1 else None)

    def sets(self, name):
        require(name in self.holding)
        self.chosen = name

    @property
    def may_give(self):
        if self.given:
            return []
        return [self.setter] if self.tried else self.holding

    def gives(self, name, quest):
        require(name in self.may_give)
        self.sets(name)
        self.given = (name, quest)

    def go(self, guesser):
        setter = self.setter
        require(not self.given or self.given[0] == setter)
        self.clues.append(self.given or (setter, ""))
        self.given = None
        require(guesser != setter and guesser in [None, *self.here])
        self.goes.append((self.place, guesser, [name for name in self.here if name != setter]))
        for name in (setter, guesser) if guesser else ():
            self.piles[name] += 1
        self.chosen, self.tried = None, False
        self.discard(setter)

    def wrong(self):
        if self.tried:
            self.go(None)
        else:
            self.chosen, self.tried = self.setter, True

    def discard(self, name):
        self.holding = [holder for holder in self.holding if holder != name]
        if not self.holding and self.level < 3:
            self.level, self.holding, self.drew = self.level + 1, list(self.here), set(self.here)

    def joins(self, name):
        self.here.append(name)
        self.piles.setdefault(name, 0)
        self.holding += [name] * (name not in self.drew)
        self.drew.add(name)

    def leaves(self, name):
        self.here.remove(name)
        if self.chosen == name:
            self.chosen, self.given = None, None
        self.discard(name)


class Duet:
    """Moves: ("gives", side), and (what, guessing side, card) for an agent, a miss or a stop."""

    def __init__(self, turns, mistakes, key, moves):
        self.checks, self.people, self.key = turns - mistakes, mistakes, key
        self.giver = None if key else 0
        self.found, self.covered, self.marks = [0, 0], set(), set()
        self.endings, self.in_turn, self.finished, self.over = [], 0, None, False
        for place, (move, *rest) in enumerate(moves):
            require(not self.over)
            self.place = place
            if move != "gives":
                require(self.free or 1 - rest[0] == self.giver)
                self.giver = 1 - rest[0]
            getattr(self, move)(*rest)

    @property
    def tokens(self):
        return self.checks + self.people

    @property
    def free(self):
        """Whether the table chooses the giver."""
        return self.finished is None and (not self.tokens or not (self.endings or self.in_turn))

    def gives(self, side):
        self.giver = side

    def end_turn(self):
        self.endings.append(self.place)
        self.in_turn, self.giver = 0, 1 - self.giver if self.tokens else None
        if self.finished is not None:
            self.giver = 1 - self.finished

    def stop(self, side, card):
        require(self.in_turn and self.tokens)
        if self.checks:
            self.checks -= 1
        else:
            self.people -= 1
        self.end_turn()

    def agent(self, side, card):
        self.found[side] += 1
        self.in_turn += 1
        self.covered.add(card)
        self.over = sum(self.found) == 15
        for giver in (0, 1) if self.finished is None else ():
            done = self.found[1 - giver] == 9
            if self.key:
                done = all(c in self.covered for c in range(25) if self.key[giver][c] == "agent")
            if done:
                self.finished = giver
                if self.tokens and giver == self.giver:
                    self.stop(side, card)
                self.giver = 1 - giver

    def bystander(self, side, card):
        self.marks.add((card, side))
        self.over = not self.people and self.checks < 2
        if self.people:
            self.people -= 1
        else:
            self.checks = max(self.checks - 2, 0)
        self.end_turn()

    def assassin(self, side, card):
        self.over = True


class DuetWithClues(Duet):
    """With ("clue", guessing side, number). `clues` has the giver, turn and agents owed of each."""

    def __init__(self, *game):
        self.clues = []
        super().__init__(*game)

    @property
    def has_clue(self):
        return bool(self.clues) and self.clues[-1][1] == len(self.endings)

    @property
    def free(self):
        return super().free and not self.has_clue

    @property
    def open(self):
        """Side by side, as on the sheet."""
        clues = sorted(self.clues, key=lambda clue: clue[0])
        rows = [(giver, 0 if giver == self.finished else owed) for giver, _, owed in clues]
        if not self.tokens:
            rows.sort(key=lambda row: (row[0], not row[1]))
        return [owed for _, owed in rows]

    def count(self, side):
        """For the turn's own clue, or else for the side's oldest open one."""
        for clue in self.clues[-1:] * self.has_clue + self.clues:
            if clue[0] == 1 - side and clue[2]:
                clue[2] -= 1
                return

    def clue(self, side, number):
        self.clues.append([1 - side, len(self.endings), number])
        for _ in range(self.in_turn):
            self.count(side)

    def agent(self, side, card):
        if self.has_clue or not self.tokens:
            self.count(side)
        super().agent(side, card)
