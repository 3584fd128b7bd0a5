"""The form that enters a result, or corrects a game."""

import re
from dataclasses import replace
from datetime import date, datetime, timedelta

import pytest
from at_the_table import Device, asked
from playing import PAIR, party_game, stored, won_duet

from engine import history, two_words
from engine.editing import edits, renames
from engine.play.journal import now
from engine.record import changes
from engine.record.game_fields import for_new_game
from engine.record.result_rows import Seat, UntrackedGame
from engine.sheets.dates import evening_date
from engine.storage import store
from engine.two_words.moves import Finished
from engine.who_plays import duet_campaign

THEN = datetime(2024, 1, 13, 12)


class Form(Device):
    def choose(self, name, *values):
        for value in values:
            if name == "city":
                self.tap("fold", name="Mission")
            if name == "campaign" and '"name": "campaign"' not in self.html:
                self.tap("fold", name="Campaign")
            self.tap("answer", name=name, value=str(value))
        return self

    def write(self, **fields):
        for name, value in fields.items():
            self.send(do="answer", name=name, value=value)
        return self

    def save(self):
        """The refusal, if there is one."""
        self.tap("save")
        return "" if self.address.startswith("story?") else self.refusal

    @property
    def refusal(self):
        return re.findall(r'class="refusal" role="alert">([^<]*)', self.html)[-1]

    def field(self, name):
        return re.search(f'name="{name}" value="([^"]*)"', self.html)[1]

    def reload(self):
        self.take(asked(self.address, whole=True, reloaded=True, kept=self.kept))
        return self


def entering(kind, players="Ann, Bo"):
    form = Form()
    form.send(do="add", value=players)
    form.tap("enter", name=kind)
    return form


def correcting(game_id):
    return Form(f"edit?game={game_id}")


def on_paper(home, game, *seats):
    rows = UntrackedGame("x", "log", THEN, game, list(seats)).rows()
    store.write(home, [changes.Change("imported", {rows[0]["game_id"]: for_new_game(rows, str)})])
    return rows[0]["game_id"]


def cells(home, *columns):
    record = store.read(home)
    rows = [row for game in record.games.values() for row in record.game_rows(game)]
    return [tuple(row.get(column) for column in columns) for row in rows]


def set_clock(monkeypatch, hour):
    moment = THEN.replace(hour=hour).astimezone()
    for module in ("engine.record.result_check", "ui.table.editing.entering"):
        monkeypatch.setattr(f"{module}.now", lambda: moment)


def test_piles_go_to_the_seated_in_turn_and_the_biggest_wins(home):
    form = entering("two_words", "Ann, Bo, Cy").choose("pile", 2, 4)
    assert "Enter every pile" in form.save()
    assert "Bo & Cy won" in form.choose("pile", 4).text
    assert not form.choose("whose", "Ann").choose("pile", 6).save()
    assert cells(home, "player", "score", "won") == [
        ("Ann", 6, True),
        ("Bo", 4, False),
        ("Cy", 4, False),
    ]
    assert "Ann won" in form.text


def test_the_regulars_are_offered_unless_the_seats_were_just_chosen_on_play(games):
    party_game(games)
    assert 'class="chip"' in Form("edit?task=add&kind=duet").html
    assert 'class="chip"' not in entering("duet", "Zoe").html


def test_a_pairs_pile_is_entered_and_corrected(home):
    form = Form("edit?task=add")
    assert "at least two" in form.save()
    form.send(do="add", value="Ann, Bo")
    assert "Choose the shared pile" in form.save()
    assert '"value": "7"' not in form.html
    assert "has not come yet" in form.choose("shared", 8).write(day="2162-01-01").save()
    assert not form.write(day="2024-01-13").save()
    assert cells(home, "tier", "won") == [("RARE ACHIEVEMENT", True)] * 2
    assert not correcting(*store.read(home).games).choose("shared", 2).save()
    assert cells(home, "score", "won") == [(2, False)] * 2


def test_a_pair_can_have_won_with_an_unknown_pile(home):
    assert not entering("two_words").choose("shared", "").choose("won", "won").save()
    assert cells(home, "score", "won") == [(None, True)] * 2


@pytest.mark.parametrize(
    ("winners", "won"),
    [(["Bo"], [False, True, False]), (["Bo", "Bo\nCy"], [False, True, True]), ([""], [None] * 3)],
)
def test_a_result_needs_no_piles(home, winners, won):
    assert not entering("two_words", "Ann, Bo, Cy").choose("winners", *winners).save()
    assert cells(home, "score", "won") == [(None, one) for one in won]


def test_a_winner_with_a_smaller_pile_is_refused(home):
    form = entering("two_words", "Ann, Bo, Cy").choose("pile", 5, 3).choose("winners", "Bo")
    assert form.save() == "Bo cannot have won with a smaller pile."
    assert not cells(home)


def test_a_first_duet_is_the_standard_game_unless_a_city_is_chosen(home):
    form = entering("duet")
    assert form.save() == "Choose the result."
    assert not form.choose("won", "won").choose("score", 23).save()
    assert cells(home, "mission", "turns", "score") == [("", 9, 23)] * 2
    assert duet_campaign.load_campaigns(home, [])[0].next_city == "Berlin"
    form = correcting(*store.read(home).games).choose("city", "Mumbai")
    assert "best score is 14" in form.save()
    assert not form.choose("score", -1).save()
    assert cells(home, "mission", "turns", "score") == [("Mumbai", 6, -1)] * 2


def test_the_next_form_is_blank_but_knows_the_game_the_table_and_the_day(home):
    form = entering("duet").choose("won", "won").write(day="2024-01-13", note="first")
    form.save()
    form.open("edit?task=add")
    assert (form.field("day"), form.field("note")) == (str(evening_date(now())), "")
    assert form.save() == "Choose the result."
    assert not form.choose("day", "2024-01-13").choose("won", "lost").save()
    assert cells(home, "game", "player", "won")[2:] == [("duet", n, False) for n in ("Ann", "Bo")]


def test_a_save_that_arrives_twice_or_is_tapped_twice_adds_one_game(home):
    form = entering("duet").choose("won", "won")
    tap = form.signed({"do": "save"})
    first, again = (asked(form.address, tap=tap, kept=form.kept) for _time in range(2))
    second = asked(form.address, tap=form.signed({"do": "save"}), kept=first["kept"])
    assert first["go"] == again["go"] == second["go"]
    assert len(store.read(home).games) == 1


def test_a_correction_that_arrives_twice_does_not_clash_with_itself(home):
    game_id = on_paper(home, "two_words", Seat("Ann", 8), Seat("Bo", 8))
    form = correcting(game_id).choose("shared", 2)
    tap = form.signed({"do": "save"})
    assert all("go" in asked(form.address, tap=tap, kept=form.kept) for _time in range(2))


def test_a_half_filled_form_outlasts_a_reload(home):
    form = entering("two_words", "Ann, Bo, Cy").choose("pile", 6).write(note="close").reload()
    assert not form.choose("pile", 4, 2).save()
    assert cells(home, "score", "note") == [(6, "close"), (4, "close"), (2, "close")]


def test_a_correction_that_was_left_is_forgotten(games):
    form = correcting(won_duet(games)).write(note="never mind")
    assert form.reload().field("note") == "never mind"
    form.open(form.address)
    assert form.field("note") == ""


def test_a_time_still_to_come_is_refused_but_an_unknown_one_is_not(home, monkeypatch):
    set_clock(monkeypatch, 9)
    form = entering("duet").choose("won", "won")
    assert form.field("time") == "09:00"
    assert form.write(time="09:01").save() == "09:01 has not come yet. Check the time."
    assert not form.choose("time", "").save()
    assert "21:00 has not" in correcting(*store.read(home).games).write(time="21:00").save()


@pytest.mark.parametrize("day", ["", "0002-01-01", "9999-12-31", "soon"])
def test_a_day_that_is_none_is_refused(home, day):
    assert (
        "Check the date" in entering("duet").choose("won", "").write(day=day, time="01:00").save()
    )


def test_a_game_after_midnight_has_the_date_of_its_evening(home):
    form = entering("duet").choose("won", "won").write(day="2024-01-13", time="00:30")
    assert "after midnight" in form.text and not form.save()
    assert f"{cells(home, 'played_at')[0][0]:%F %R}" == "2024-01-14 00:30"
    form = correcting(*store.read(home).games)
    assert (form.field("day"), form.field("time")) == ("2024-01-13", "00:30")
    assert not form.save() and len(history.changes(home)) == 1


def test_a_game_entered_in_the_small_hours_is_last_evenings(home, monkeypatch):
    set_clock(monkeypatch, 1)
    assert not entering("duet").choose("won", "won").save()
    assert evening_date(cells(home, "played_at")[0][0]) == date(2024, 1, 12)


def test_a_corrected_date_keeps_the_time(games, home):
    form = correcting(won_duet(games))
    was = cells(home, "played_at")[0][0]
    assert not form.write(day=str(evening_date(was) - timedelta(3))).save()
    assert cells(home, "played_at")[0][0] == was - timedelta(3)


def test_of_two_games_that_look_alike_the_chosen_one_changes(home):
    seats = [Seat("Ann", 6, True), Seat("Bo", 4, False), Seat("Cy", 2, False)]
    play = UntrackedGame("1", "entered", THEN, "two_words", seats)
    edits.enter(home, play)
    form = correcting(edits.enter(home, replace(play, fingerprint="2")))
    assert not form.choose("pile", 3).choose("whose", "Bo").choose("pile", 5).save()
    assert sorted(cells(home, "score", "won")) == sorted(
        [(6, True), (4, False), (2, False), (3, False), (5, True), (2, False)]
    )


@pytest.mark.parametrize("play", [won_duet, party_game])
def test_saving_a_game_uncorrected_changes_nothing(games, home, play):
    game_id = play(games)
    before = (home / "history.csv").read_bytes()
    assert not correcting(game_id).save()
    assert ((home / "history.csv").read_bytes(), len(history.changes(home))) == (before, 0)


@pytest.mark.parametrize(
    ("game", "seats"),
    [
        ("two_words", [Seat("", 8), Seat("", 8)]),
        ("two_words", [Seat("Ann", 7), Seat("", 7)]),
        ("two_words", [Seat("Ann", 3, False), Seat("Bo", 4, False), Seat("", 9, True)]),
        ("two_words", [Seat("Ann", 5, False), Seat("Bo", 5, True), Seat("Cy", 2, False)]),
        ("two_words", [Seat("Ann", None, True), Seat("Bo"), Seat("Cy")]),
        ("two_words", [Seat("")] * 4),
        ("two_words", [Seat("Ann", 4, True)]),
        ("duet", [Seat("", 12, True)]),
        ("duet", [Seat("Ann", 120, False), Seat("Bo", 120, False)]),
    ],
)
def test_a_note_on_an_imported_game_changes_only_the_note(home, game, seats):
    form = correcting(on_paper(home, game, *seats))
    before = history.load(home)
    assert not form.write(note="close").save()
    assert history.load(home).equals(before.assign(note="close"))


def test_naming_one_of_a_head_count_keeps_the_result(home):
    form = correcting(on_paper(home, "two_words", Seat("", 8), Seat("", 8)))
    form.send(do="add", value="Ann")
    assert not form.save()
    assert cells(home, "player", "score", "won", "mode") == [("Ann", 8, True, "cooperative")]


def test_a_duet_corrected_to_lost_has_no_score(games, home):
    assert not correcting(won_duet(games)).choose("won", "lost").save()
    assert cells(home, "score", "won", "turns") == [(None, False, 9)] * 2


@pytest.mark.parametrize("partner", ["Bo", "Cy"])
def test_a_pair_that_finished_early_keeps_its_levels_and_has_no_tier(games, home, partner):
    goes = two_words.Guessed("Ann", "Bo"), two_words.Guessed("Bo", "Ann")
    form = correcting(stored(games, two_words.Game.new(["Ann", "Bo"]), *goes, Finished()))
    form.send(do="seat", name="Bo")
    form.send(do="add", value=partner)
    assert not form.choose("shared", 2).save()
    assert cells(home, "player", "score", "levels", "won") == [
        (name, 2, "1", None) for name in ("Ann", partner)
    ]
    assert not any(tier for (tier,) in cells(home, "tier")) and "Finished early" in form.text


def test_a_correction_outlasts_edits_on_another_screen(games, home):
    ours, other = won_duet(games), won_duet(games)
    form = correcting(ours).choose("won", "lost")
    edits.delete(home, other)
    correcting(ours).write(note="theirs").save()
    assert not form.save()
    assert cells(home, "won", "note") == [(False, "theirs")] * 2


def test_two_screens_that_change_the_same_thing_are_told(games, home):
    form = correcting(game_id := won_duet(games))
    correcting(game_id).write(note="theirs").save()
    assert "on another screen" in form.write(note="ours").save()
    assert cells(home, "note")[0] == ("theirs",)
    assert not form.save() and cells(home, "note")[0] == ("ours",)


def test_a_note_typed_during_a_rename_keeps_the_new_name(games, home):
    form = correcting(won_duet(games)).write(note="close")
    renames.rename(home, "Ann", "Anna")
    assert not form.save() and cells(home, "player", "note")[0] == ("Anna", "close")


def test_a_form_with_nothing_typed_reloads_as_the_game_is_now(games):
    form = correcting(game_id := won_duet(games))
    correcting(game_id).write(note="theirs").save()
    assert form.reload().field("note") == "theirs"


def test_a_game_deleted_meanwhile_is_not_corrected(games, home):
    form = correcting(game_id := won_duet(games)).write(note="late")
    edits.delete(home, game_id)
    said = asked(form.address, tap=form.signed({"do": "save"}), kept=form.kept)
    assert "no longer in the history" in said["notice"]


def campaigns(home):
    return {" & ".join(own.founders): own.share_won for own in duet_campaign.load_campaigns(home)}


def id_of(*founders):
    return duet_campaign.Campaign(founders).id


def last_entered(home, *columns):
    rows = edits.read_game_rows(home, list(store.read(home).games)[-1])
    return [tuple(row[column] for column in columns) for row in rows]


def with_options(kind, players, **options):
    form = Form()
    form.send(do="add", value=players)
    for name, value in options.items():
        form.send(do="option", name=name, value=value)
    form.tap("enter", name=kind)
    return form


def test_cheat_code_comes_from_the_card_and_can_be_corrected(home):
    form = with_options("two_words", "Ann, Bo", cheat_code="on")
    assert "Ann & Bo · Cheat Code" in form.text
    assert not form.choose("shared", 8).save()
    assert cells(home, "variant") == [("cheat_code",)] * 2
    assert not correcting(*store.read(home).games).choose("cheat_code", "").save()
    assert cells(home, "variant", "score") == [("", 8)] * 2


def test_the_cards_variant_can_be_left_out_of_one_result(home):
    form = with_options("two_words", "Ann, Bo", cheat_code="on")
    assert not form.choose("shared", 8).choose("cheat_code", "").save()
    assert cells(home, "variant") == [("",)] * 2
    form.open("./")
    assert "Cheat Code" in form.text


def test_a_game_corrected_to_the_other_kind_loses_its_variant_and_sides(home):
    with_options("duet", "Ann, Bo", two_clues="on").choose("won", "won").save()
    assert cells(home, "variant", "side") == [("two_clues", 1), ("two_clues", 2)]
    form = correcting(*store.read(home).games).choose("game", "two_words")
    assert not form.choose("shared", 8).save()
    assert cells(home, "variant", "side", "turns") == [("", None, None)] * 2


def test_the_sides_come_from_the_card_and_can_be_corrected(home):
    form = Form()
    form.send(do="add", value="Ann, Bo, Cy, Di")
    form.tap("fold", name="duet")
    form.tap("side", name="Ann")
    form.tap("enter", name="duet")
    assert "Bo | Ann, Cy & Di" in form.text
    assert not form.choose("won", "won").save()
    assert cells(home, "player", "side") == [("Ann", 2), ("Bo", 1), ("Cy", 2), ("Di", 2)]
    form = correcting(*store.read(home).games)
    form.tap("fold", name="players")
    form.tap("side", name="Di")
    assert not form.save()
    assert cells(home, "player", "side") == [("Ann", 2), ("Bo", 1), ("Cy", 2), ("Di", 1)]


@pytest.mark.parametrize(
    ("options", "numbers"),
    [({"tokens": "11"}, (11, 11)), ({"tokens": "other", "turns": "7", "mistakes": "3"}, (7, 3))],
)
def test_the_cards_tokens_make_a_game_outside_the_campaign(games, home, options, numbers):
    won_duet(games, mission="Prague")
    assert not with_options("duet", "Cy", **options).choose("won", "won").save()
    assert set(last_entered(home, "mission", "turns", "mistakes")) == {("", *numbers)}
    assert campaigns(home) == {"Ann & Bo": "1 of 26"}


def test_a_guests_result_is_the_next_city_of_the_campaign_on_the_card(games, home):
    won_duet(games, mission="Prague")
    form = entering("duet", "Cy")
    assert "Mission Berlin Campaign Ann & Bo · 1 of 26" in form.text
    assert not form.choose("won", "won").save()
    assert campaigns(home) == {"Ann & Bo": "2 of 26"}
    history.rename("Bo", "Boris", home)
    assert "Ann & Boris · 2 of 26 · next: London" in Device().text


def test_a_guests_standard_game_begins_no_campaign_and_leads_to_no_city(games, home):
    won_duet(games)
    for guest in ("Cy", "Di"):
        form = entering("duet", guest)
        assert "Mission The standard game" in form.text
        assert not form.choose("won", "won").save()
    assert campaigns(home) == {"Ann & Bo": "1 of 26"}


def test_a_second_campaign_begins_when_it_is_chosen(games, home):
    won_duet(games, mission="Prague")
    form = entering("duet", "Cy").choose("campaign", id_of(*PAIR, "Cy"))
    assert "Mission The standard game Campaign A new campaign: Ann, Bo & Cy" in form.text
    assert not form.choose("won", "won").save()
    assert campaigns(home) == {"Ann & Bo": "1 of 26", "Ann & Bo & Cy": "1 of 26"}


def test_strangers_are_shown_that_they_would_begin_a_campaign(games, home):
    won_duet(games, mission="Prague")
    form = Form()
    for name in PAIR:
        form.tap("seat", name=name)
    form.send(do="add", value="Cy, Di")
    form.tap("enter", name="duet")
    assert "A new campaign: Cy & Di Ann & Bo · 1 of 26" in form.text
    assert not form.choose("campaign", id_of(*PAIR)).choose("won", "won").save()
    assert campaigns(home) == {"Ann & Bo": "2 of 26"}


def test_a_correction_moves_a_game_to_another_campaign_until_it_is_undone(games, home):
    won_duet(games, mission="Prague")
    form = correcting(won_duet(games, ["Ann", "Cy"], "Berlin"))
    assert not form.choose("campaign", id_of(*PAIR)).save()
    assert campaigns(home) == {"Ann & Bo": "2 of 26"}
    edits.undo(home, list(store.read(home).changes)[-1])
    assert campaigns(home) == {"Ann & Bo": "1 of 26", "Ann & Cy": "1 of 26"}


def test_an_entered_games_campaign_travels_in_a_backup(games, home, tmp_path):
    won_duet(games, mission="Prague")
    entering("duet", "Cy").choose("won", "won").save()
    history.backup(tmp_path / "backup.zip", home)
    history.import_file(tmp_path / "backup.zip", home=tmp_path / "other")
    assert campaigns(tmp_path / "other") == {"Ann & Bo": "2 of 26"}


def test_the_form_seats_each_games_own_table_until_players_are_chosen_in_it(games):
    party_game(games)
    won_duet(games, ["Di", "Ed"])
    form = Form()
    form.tap("enter", name="two_words")
    assert "Players Ann, Bo & Cy" in form.text
    assert "Players Di | Ed" in form.choose("game", "duet").text
    form.send(do="add", value="Fay")
    assert "Players Di, Ed & Fay" in form.choose("game", "two_words").text
    assert "Players Di & Fay | Ed" in form.choose("game", "duet").text
