import pytest

from engine.finding.search import parse_query


@pytest.mark.parametrize(
    ("query", "clue", "is_found"),
    [
        ("sea 2", "sea 2", True),
        ("2 Jan", "sea 2", False),
        ("2", "sea 2", True),
        ("ann 1984", "orwell 1984", True),
        ("ann go", "pokemon go", True),
    ],
)
def test_only_a_short_number_needs_its_neighbour_to_be_found_in_a_clue(query, clue, is_found):
    assert any(word.is_in_clues(clue) for word in parse_query(query)) is is_found
