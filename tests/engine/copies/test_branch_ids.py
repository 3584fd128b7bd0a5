"""Every copy, of any release, must give a branch the same id, or it would count twice."""

from engine.copies import questions
from engine.record.hashing import digest
from engine.storage.tracked_games import TAP_LETTERS, tap_digests


def test_a_branchs_id_comes_from_its_taps_up_to_the_first_that_differs(desk, pocket):
    game = desk.begin(moves=1)
    pocket.takes(desk)
    desk.play(game, 3, guessed=True)
    pocket.play(game, 3, guessed=False)
    desk.takes(pocket)

    (question,) = questions.list_open_questions(desk.home)
    first_two_taps = tap_digests(desk.games.open(question.game_id))[: 2 * TAP_LETTERS]
    assert question.game_id == f"{game[:10]}-{digest(game, first_two_taps, length=10)}"
