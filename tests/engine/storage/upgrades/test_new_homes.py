"""A new home has no record.csv yet, and must not be taken for one of an earlier release."""

from engine.errors import DiskTrouble
from engine.storage import record_file, store


def test_a_first_game_that_could_not_be_recorded_is_not_migrated(desk, monkeypatch):
    store.dismiss_notices(desk.home)  # This writes a history.csv with no games.

    def full(*_args):
        raise DiskTrouble("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(record_file, "append", full)
        game = desk.whole()
    (desk.home / "unrelated.txt").touch()  # Any new file makes the folder be read again.
    assert not store.read(desk.home).changes

    desk.games.catch_up()
    assert desk.column(game) == [9, 6, 3]
    assert [change.action for change in store.read(desk.home).changes.values()] == ["played"]
