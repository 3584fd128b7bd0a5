"""Who a player is, through renames, merges, undos, logs and other copies."""

from dataclasses import replace

import pytest
from copies import LOG, Copy

from engine import duet, history
from engine.imports import importer
from engine.imports.options import ImportOptions
from engine.imports.report import PreviewDecisions
from engine.play.journal import Abandon, Rename, Undo
from engine.record import record, result_rows
from engine.record.roster import has_tag
from engine.storage import store
from engine.storage.spreadsheet import history_text
from engine.two_words import Joined
from engine.who_plays import duet_campaign


def tables(copy):
    return sorted("+".join(row["player"] for row in rows) for rows in copy.rows().values())


def log_of(*rows):
    """Each row is its players and its winner."""
    lines = (f"2025-01-0{day},Two Words,{row}\n" for day, row in enumerate(rows, 1))
    return "Date,Game,Players,Winner\n" + "".join(lines)


def undo(copy, start):
    listed = copy.changes()
    history.undo(listed["change_id"][listed["what"].str.startswith(start)].iloc[0], copy.home)


def ids_in(copy, game_id):
    return store.read(copy.home).games[game_id].players


def test_only_the_record_and_the_journals_show_ids(desk, tmp_path):
    game = desk.whole()
    desk.imports(LOG), desk.mark("Berlin"), desk.rename("Ann", "Annie")
    assert all(map(has_tag, ids_in(desk, game)))
    history.export_csv(tmp_path / "csv", desk.home)
    history.export_bgstats(tmp_path / "plays", desk.home)
    shown = [(tmp_path / name).read_text("utf-8") for name in ("csv", "plays")]
    shown += [call(desk.home).to_csv() for call in (history.load, history.moves, history.changes)]
    shown += [str(desk.sheet()), str(desk.paper()), repr(history.game(game, desk.home))]
    assert all("Annie" in text and " #" not in text for text in shown)


def test_a_rename_lists_no_games_and_reaches_what_the_pocket_played_meanwhile(desk, pocket):
    desk.duet("Sam"), pocket.takes(desk), desk.rename("Sam", "Samuel"), pocket.duet("Sam", "Cy")
    assert not list(store.read(desk.home).changes.values())[-1].game_keys
    assert "Sam is the player you now call Samuel." in desk.takes(pocket).assumed
    assert tables(desk) == ["Samuel+Bo", "Samuel+Cy"]


def test_a_name_that_was_changed_back_stays_back(desk, pocket):
    desk.duet(), desk.rename("Ann", "Annie"), pocket.takes(desk), desk.rename("Annie", "Ann")
    desk.duet()
    assert desk.takes(pocket).assumed == ()
    desk.exchanges(pocket)
    assert tables(pocket) == ["Ann+Bo"] * 2


def test_a_freed_name_fuses_nobody(desk, pocket):
    desk.duet("Sam", "Samuel"), desk.duet("Samuel")
    desk.rename("Sam", "Sam K"), pocket.takes(desk), desk.rename("Samuel", "Sam")
    assert pocket.takes(desk).assumed == ("Samuel becomes Sam.",)
    desk.exchanges(pocket)
    assert tables(desk) == ["Sam K+Sam", "Sam+Bo"]


@pytest.mark.parametrize("is_same", [False, True])
def test_a_friends_own_sam_is_another_player_unless_we_say_so(desk, other, is_same):
    desk.duet("Sam"), desk.rename("Sam", "Samuel"), other.duet("Sam", "Zed")
    report = desk.takes_in(other.backup(), **({"Sam": True} if is_same else {}))
    assert report.name_questions == (("Sam", "Samuel", is_same),)
    assert ("Sam may be Samuel, but stays a separate player." in report.assumed) != is_same
    other.takes(desk)
    theirs = "Samuel+Zed" if is_same else "Sam+Zed"
    assert set(tables(desk)) == set(tables(other)) == {"Samuel+Bo", theirs}


def test_a_merge_is_undone_after_a_rename(desk):
    desk.duet("Ann"), desk.duet("Anne"), desk.rename("Anne", "Ann"), desk.rename("Ann", "Ann K")
    desk.duet("Ann K", "Cy")
    undo(desk, "Merged")
    assert tables(desk) == ["Ann K+Bo", "Ann K+Cy", "Anne+Bo"]


def test_a_rename_is_undone_after_a_merge(desk):
    desk.duet("Ann"), desk.duet("Anne"), desk.rename("Ann", "Annie"), desk.rename("Anne", "Annie")
    undo(desk, "Renamed")
    assert tables(desk) == ["Ann+Bo"] * 2


def test_an_imported_win_goes_back_with_its_player_when_a_merge_is_undone(desk):
    desk.duet("Jon"), desk.duet("John"), desk.rename("Jon", "John")
    (game,) = desk.imports(log_of("Jon+Bo+Cy,Jon")).added
    assert desk.column(game, "player")[0] == "John"
    undo(desk, "Merged")
    assert (desk.column(game, "player")[0], desk.column(game, "won")[0]) == ("Jon", True)


def test_two_copies_merge_in_opposite_directions(desk, pocket):
    desk.duet("Bob"), desk.duet("Bobby"), pocket.takes(desk)
    desk.rename("Bob", "Bobby"), pocket.rename("Bobby", "Bob")
    files = desk.backup(), pocket.backup()
    desk.imports(files[1]), pocket.imports(files[0])
    assert tables(desk) == tables(pocket) == ["Bob+Bo"] * 2


def test_two_who_were_typed_alike_are_one_and_a_rename_reaches_both(desk, pocket):
    desk.duet("Ann", "Bo"), pocket.duet("ann", "Bo")
    desk.mark("Berlin"), pocket.mark("Cairo", ["ann", "Bo"])
    assert desk.takes(pocket).name_questions == ()
    assert desk.rename("Ann", "Annie") == 2 and tables(desk) == ["Annie+Bo"] * 2
    (only,) = duet_campaign.load_campaigns(desk.home)
    assert (only.founders, only.share_won) == (("Annie", "Bo"), "2 of 26")


@pytest.mark.parametrize("is_same", [False, True])
def test_a_copy_that_parts_two_who_were_shown_as_one_is_asked_about(desk, pocket, is_same):
    desk.duet("Ann"), pocket.duet("Ann", "Cy"), pocket.duet("Ann", "Cy"), desk.takes(pocket)
    pocket.rename("Ann", "Annie")
    report = desk.takes_in(pocket.backup(), Ann=is_same)
    assert report.name_questions == (("Ann", "Annie", is_same),)
    assert report.changes == ("Ann becomes Annie." if is_same else "Ann becomes Annie in 2 games.",)
    assert tables(desk) == ["Annie+Bo" if is_same else "Ann+Bo", "Annie+Cy", "Annie+Cy"]


def test_two_who_sat_together_and_come_to_one_name_stay_two_everywhere(desk):
    desk.duet("Sam", "Samuel"), desk.duet("Samuel"), desk.mark("Berlin", ["Samuel", "Bo"])
    running = desk.begin(["Samuel", "Bo", "Cy"])
    desk.rename("Sam", "Sam K"), desk.rename("Samuel", "Sam")
    undo(desk, "Renamed Sam to")
    assert tables(desk) == ["Sam (2)+Bo", "Sam+Sam (2)"]
    assert desk.games.open(running).game.players[0] == "Sam (2)"
    assert desk.paper() == {("Berlin", "Sam (2)", "Bo")}
    desk.duet("sam (2)", "Cy"), desk.rename("Sam (2)", "Samuel")
    assert tables(desk) == ["Sam+Samuel", "Samuel+Bo", "Samuel+Cy"]


@pytest.mark.parametrize("is_finished", [False, True])
def test_a_merge_does_not_count_for_two_who_sat_together_elsewhere(desk, pocket, is_finished):
    desk.duet("Jon"), desk.duet("John"), pocket.takes(desk), desk.rename("Jon", "John")
    game = pocket.begin(["Jon", "John", "Cy"], moves=9 if is_finished else 1)
    assert desk.takes(pocket).name_questions == ()
    assert desk.games.open(game).game.players == ("Jon", "John", "Cy")
    desk.finish(game)
    assert tables(desk) == ["John+Bo", "Jon+Bo", "Jon+John+Cy"]


def test_a_log_that_seats_two_merged_players_together_says_that_it_parts_them(desk):
    desk.duet("Jon"), desk.duet("John"), desk.rename("Jon", "John")
    report = desk.imports(log_of("Jon+John+Cy,Cy"))
    assert "Jon and John sit in one game, so they are two players again." in report.assumed
    assert tables(desk) == ["John+Bo", "Jon+Bo", "Jon+John+Cy"]


@pytest.mark.parametrize("players", ["Ann+Bo+Cy", "Cy+Bo+Ann"])
def test_a_game_that_two_copies_added_joins_its_players(desk, other, players):
    desk.imports(log_of("Ann+Bo+Cy,Bo")), other.imports(log_of(f"{players},Bo"))
    desk.rename("Ann", "Annie"), other.duet("Ann", "Cy")
    assert desk.takes(other).name_questions == ()
    assert tables(desk) == ["Annie+Bo+Cy", "Annie+Cy"]


def test_a_player_who_was_corrected_out_of_a_game_is_not_joined_to_who_came_in(desk, other):
    game = desk.whole()
    desk.duet("Cy"), desk.tap(game, Rename("Cy", "Di"))
    history.export_csv(path := desk.home.with_name("export.csv"), desk.home)
    other.imports(path.read_bytes()), desk.takes(other)
    assert tables(desk) == ["Ann+Bo+Di", "Cy+Bo"]


@pytest.mark.parametrize(
    "hide",
    [
        lambda copy: copy.begin(["Zed", "Bo", "Cy"]),
        lambda copy: copy.delete(copy.duet("Zed")),
        lambda copy: (copy.imports(log_of("Zed+Bo+Cy,Bo")), copy.undo()),
        lambda copy: copy.mark("Berlin", ["Zed", "Bo"]),
        lambda copy: copy.tap(copy.begin(), Joined("Zed")),
    ],
)
def test_a_typed_name_is_whoever_has_it_even_if_in_no_finished_game(desk, hide):
    hide(desk)
    (earlier,) = desk.games.name_lookup(store.read(desk.home)).ids_called("Zed")
    assert ids_in(desk, desk.duet("zed"))[0] == earlier


def test_a_rename_reaches_an_abandoned_game(desk):
    abandoned = desk.tap(desk.begin(["Zed", "Bo", "Cy"]), Abandon())
    desk.duet("Zed"), desk.rename("Zed", "Zoe"), desk.tap(abandoned, Undo())
    assert desk.games.open(abandoned).game.players[0] == "Zoe"


def test_a_log_is_known_again_after_its_names_were_swapped(desk):
    desk.imports(log_of("Ann+Samuel+Sam,Samuel"))
    desk.rename("Sam", "Sam K"), desk.rename("Samuel", "Sam")
    report = desk.imports(log_of("Ann+Samuel+Sam,Samuel", "Sam+Bo+Cy,Sam"))
    assert (len(report.added), len(report.known)) == (1, 1)
    assert tables(desk) == ["Ann+Sam+Sam K", "Sam K+Bo+Cy"]
    assert "Sam is read as Sam K." in report.assumed


def test_a_name_in_another_log_is_who_has_it_and_else_who_had_it_last(desk):
    desk.duet("Sam", "Samuel"), desk.rename("Sam", "Sam K"), desk.rename("Samuel", "Sam")
    (game,) = desk.imports(log_of("Sam+Bo+Cy,Bo")).added
    assert desk.column(game, "player")[0] == "Sam"
    desk.rename("Sam", "Sid")
    (game,) = desk.imports(log_of("Sam+Bo+Di,Bo")).added
    assert desk.column(game, "player")[0] == "Sid"


def test_the_preview_can_make_an_old_name_in_a_log_another_player(desk):
    desk.duet("Sam"), desk.rename("Sam", "Samantha")
    reading = importer.parse_for_home(log_of("Sam+Bo+Cy,Bo").encode(), desk.home, ImportOptions())
    planned = importer.plan_import(reading, desk.home, PreviewDecisions()).report
    assert planned.name_questions == (("Sam", "Samantha", True),)
    importer.carry_out_import(reading, desk.home, "log", PreviewDecisions(names={"Sam": False}))
    desk.imports(log_of("Sam+Bo+Cy,Bo", "Sam+Bo+Di,Bo"))
    assert tables(desk) == ["Sam+Bo+Cy", "Sam+Bo+Di", "Samantha+Bo"]


def test_an_old_and_a_new_name_in_one_row_are_two_players(desk):
    desk.duet("Ann"), desk.rename("Ann", "Annie"), desk.imports(log_of("Ann+Annie+Cy,Ann"))
    assert tables(desk) == ["Ann+Annie+Cy", "Annie+Bo"]


def test_a_seat_that_was_given_away_can_be_joined_by_its_first_player(desk):
    desk.duet("Cy")
    game = desk.tap(desk.begin(), Rename("Cy", "Di"), Joined("Cy"))
    desk.finish(game), desk.rename("Cy", "Cyril")
    assert tables(desk) == ["Ann+Bo+Di+Cyril", "Cyril+Bo"]
    assert Copy(desk.home).games.open(game).game.players == ("Ann", "Bo", "Di", "Cyril")


def test_a_correction_seats_the_player_who_has_the_name(desk):
    first, second = desk.duet("Ann"), desk.duet("Cy")
    seats = result_rows.untracked_game_from_rows(desk.rows()[second]).seats
    desk.correct(second, seats=[replace(seats[0], name="ann"), seats[1]])
    assert ids_in(desk, first) == ids_in(desk, second)


def test_a_name_is_respelt_from_the_tracker(desk):
    desk.duet("ann"), desk.tap(desk.begin(["ann", "Bo", "Cy"]), Rename("ann", "Ann"))
    assert tables(desk) == ["Ann+Bo"]


def test_a_founder_who_sits_out_is_one_player(desk):
    desk.games.start(duet.Game.new(["Ann", "Cy"]), "Prague", campaign=["Ann", "Bo"])
    desk.rename("Bo", "Bob"), desk.duet("Bob", "Di"), desk.rename("Bob", "Rob")
    assert desk.games.settle_and_list_running()[0][0].founders == ("Ann", "Rob")


def test_a_team_of_a_paper_win_is_renamed_and_merged_like_any_players(desk, pocket):
    desk.mark("Berlin"), desk.mark("Berlin", ["Anne", "Bo"]), desk.mark("Cairo", ["Anne", "Bo"])
    desk.mark("Berlin", ["Anne", "Bo"], won=False), desk.mark("Cairo"), pocket.takes(desk)
    with pytest.raises(ValueError, match="share a campaign"):
        desk.rename("Ann", "Bo")
    desk.rename("Anne", "Ann"), desk.rename("Bo", "Bob")
    assert desk.paper() == {("Berlin", "Ann", "Bob"), ("Cairo", "Ann", "Bob")}
    assert {"Anne becomes Ann.", "Bo becomes Bob."} <= set(pocket.takes(desk).changes)
    desk.mark("Cairo", ["Ann", "Bob"], won=False)
    assert desk.paper() == {("Berlin", "Ann", "Bob")}


def test_two_near_names_that_sat_together_are_not_both_taken_for_ours(desk, other):
    desk.duet("Samuel"), other.duet("Samuell", "Samuele")
    report = desk.takes_in(other.backup(), Samuell=True, Samuele=True)
    assert report.name_questions == (("Samuell", "Samuel", True),)
    assert tables(desk) == ["Samuel+Bo", "Samuel+Samuele"]


def test_a_deletion_does_not_change_which_of_two_is_the_later(desk):
    first = desk.duet("Sam")
    desk.duet("Samuel", "Sam"), desk.rename("Sam", "Sam K"), desk.rename("Samuel", "Sam")
    undo(desk, "Renamed Sam to"), desk.delete(first)
    assert tables(desk) == ["Sam (2)+Sam"]


def test_an_own_cell_of_a_player_who_was_corrected_out_goes_to_nobody(desk):
    game = desk.whole()
    desk.save([row | {"drink": row["player"]} for row in desk.sheet()])
    ann, bo, cy = result_rows.untracked_game_from_rows(desk.rows()[game]).seats
    desk.correct(game, seats=[ann, bo, replace(cy, name="Di")]), desk.rename("Bo", "Cy")
    assert desk.column(game, "drink")[:2] == ["Ann", "Bo"]


def test_a_change_folds_and_formats_only_the_games_that_it_touches(desk, monkeypatch):
    _untouched, noted = desk.duet("Cy", "Di"), desk.duet()
    touched = []
    fold, stamp = record.fold, history_text._make_stamp
    monkeypatch.setattr(record, "fold", lambda key, *rest: touched.append(key) or fold(key, *rest))
    monkeypatch.setattr(
        history_text,
        "_make_stamp",
        lambda game, *rest: touched.append(game.id) or stamp(game, *rest),
    )
    desk.correct(noted, note="close")
    finished = desk.duet()
    assert touched == [noted, noted, finished, finished]
    desk.rename("Ann", "Annie")
    assert touched[4:] == [noted, finished]
