"""A computer and two pockets that play, edit and swap files in any order."""

import random
import re
from contextlib import suppress

import pytest
from sizes import sized
from two_homes import Device

from engine.errors import IllegalMove
from engine.imports import carrying
from engine.play.journal import Undo
from engine.storage import paper_wins, player_edits, players
from engine.two_words.fixes import FixGo


def taps_in(device, *shelves):
    files = (data for name, data in device.files().items() if name.startswith(shelves or "games"))
    return {tap for data in files for tap in re.findall(rb"tap\d+", data)}


def journals(device):
    return {name: data for name, data in device.files().items() if name.startswith("games")}


class Walk:
    def __init__(self, folder, seed):
        self.chance = random.Random(seed)
        self.desk, self.pocket, self.safari = (Device(folder / name) for name in "abc")
        self.names, self.retired = ["Ann", "Bo", "Cy", "Dee"], set()
        self.may_know_retired = set()
        self.parcels, self.backups, self.order = [], [], []
        # Taps that somebody chose to give up, with their game or their version of it.
        self.given_up, self.deleted, self.corrected = set(), set(), {}

    def pick(self, ids):
        self.order += sorted(set(ids) - set(self.order))
        return self.chance.choice([game_id for game_id in self.order if game_id in ids] or [None])

    def device(self):
        return self.chance.choice([self.desk, self.desk, self.pocket, self.pocket, self.safari])

    def begin(self):
        device = self.device()
        # A name that a pocket knows to be given up would be somebody else's.
        known = set(players.in_order(device.home)) - self.may_know_retired
        table = self.chance.sample(sorted(known) if len(known) > 2 else self.names, 3)
        self.order.append(device.begin(table, self.chance.choice([1, 7, 9, 9])))

    def play(self):
        device = self.device()
        if game_id := self.pick(device.games.ids("playing")):
            device.play(game_id, self.chance.choice([1, 9]), self.chance.random() < 0.5)

    def fix(self):
        device = self.device()
        if game_id := self.pick(device.rows()):
            with suppress(IllegalMove):
                device.tap(game_id, self.chance.choice([Undo(), FixGo(0, "missed")]))
            if device is self.desk:
                self.corrected.pop(game_id, None)

    def delete(self):
        device = self.device()
        if game_id := self.pick(device.rows()):
            device.delete(game_id)
            self.given_up |= taps_in(device, "games/deleted")
            if device is self.desk:
                self.deleted.add(game_id)
                self.corrected.pop(game_id, None)

    def correct(self):
        if game_id := self.pick(self.desk.rows()):
            self.corrected[game_id] = self.chance.choice([[1, 6, 7], [7, 6, 1]])
            self.desk.correct(game_id, self.corrected[game_id])

    def rename(self):
        seat, new = self.chance.randrange(4), f"Name{len(self.retired)}"
        with suppress(IllegalMove):
            player_edits.rename(self.desk.home, self.names[seat], new)
            self.retired.add(self.names[seat])
            self.names[seat] = new

    def mark(self):
        paper_wins.mark(self.device().home, self.names[:2], "Prague", self.chance.random() < 0.6)

    def send(self):
        self.parcels.append(self.pocket.parcel())
        assert self.pocket.only_here() == 0
        parcel = self.chance.choice([*self.parcels[-2:], self.parcels[-1]])
        differing = self.desk.imports(parcel).differing
        if differing and self.chance.random() < 0.4:
            self.given_up |= taps_in(self.desk)
            self.desk.imports(parcel, choosing=[differing[0].id])
            self.corrected = {g: s for g, s in self.corrected.items() if self.desk.column(g) == s}

    def take(self):
        self.backups.append(self.desk.backup())
        self.may_know_retired = set(self.retired)
        device = self.chance.choice([self.pocket, self.pocket, self.safari])
        self.taking(device, self.chance.choice([*self.backups[-2:], self.backups[-1]]))

    def move(self):
        self.taking(self.pocket, self.safari.parcel())

    def taking(self, device, data):
        before = device.rows(), journals(device), device.paper()
        changes = len(device.files())
        device.takes(data)
        if len(device.files()) > changes and self.chance.random() < 0.2:
            carrying.undo_take(device.home)
            assert (device.rows(), journals(device), device.paper()) == before

    def taps(self):
        live = ("games/playing", "games/played")
        return [taps_in(device, *live) for device in (self.desk, self.pocket, self.safari)]

    def step(self):
        deeds = [self.begin, self.play, self.fix, self.send, self.take] * 2
        deeds += [self.delete, self.correct, self.rename, self.mark, self.move]
        before = self.taps()
        self.chance.choice(deeds)()
        for had, has in zip(before, self.taps(), strict=True):
            assert had - has <= self.given_up
        assert not self.deleted & {*self.desk.rows(), *self.desk.games.ids("playing")}
        assert {g: self.desk.column(g) for g in self.corrected} == self.corrected
        assert not self.retired & set(players.in_order(self.desk.home))


@pytest.mark.parametrize("seed", range(sized(3, in_ci=12)))
def test_nothing_is_lost_and_both_sides_come_to_agree(tmp_path, seed):
    walk = Walk(tmp_path, seed)
    for _ in range(sized(40, in_ci=80)):
        walk.step()
    desk, pocket = walk.desk, walk.pocket
    desk.imports(pocket.parcel())
    pocket.takes(desk.backup())
    at_home, away = desk.rows(), pocket.rows()
    for game_id, rows in at_home.items():
        assert away.get(game_id) == rows or pocket.games.shelf_of(game_id) == "deleted"
    assert not walk.retired & set(players.in_order(pocket.home))
    assert pocket.paper() <= desk.paper()
