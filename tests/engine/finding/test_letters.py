import random

import pytest

from engine.finding.letters import normalize, split_at_matches


def shown(text, *typed):
    pieces = split_at_matches(text, map(normalize, typed))
    return "".join(f"[{piece.text}]" if piece.is_match else piece.text for piece in pieces)


@pytest.mark.parametrize(
    ("text", "typed", "expected"),
    [
        ("Minesweeper", ["SWEEP"], "Mine[sweep]er"),
        ("Plan B 2", ["b", "2"], "Plan [B 2]"),
        ("Сапёр", ["САПЕР"], "[Сапёр]"),
        ("Сапер", ["пёр"], "Са[пер]"),
        ("Сапе\u0308р", ["пёр"], "Са[пёр]"),
        ("мой", ["мои"], "мой"),
        ("Pokémon", ["pokemon"], "[Pokémon]"),
        ("Große Straße 5", ["strasse"], "Große [Straße] 5"),
        ("İzmir", ["mir"], "İz[mir]"),
        ("Baldur’s Gate", ["baldur's"], "[Baldur’s] Gate"),
        ("Ticket to Ride", ["ride", "to"], "Ticket [to Ride]"),
        ("banana", ["ana"], "b[anana]"),
        ("a.c (x)", [".*", "("], "a.c [(]x)"),
    ],
)
def test_what_matches_is_marked(text, typed, expected):
    assert shown(text, *typed) == expected


def test_any_part_of_a_text_is_found_in_any_case_and_no_letter_is_lost():
    chance = random.Random(1)
    for _ in range(300):
        text = "".join(chance.choices("aZ ßéЁёйЙΣςİ李🎲<", k=8))
        start = chance.randrange(8)
        pieces = split_at_matches(text, [normalize(text[start : start + 3].upper())])
        assert "".join(piece.text for piece in pieces) == text
        assert [piece.is_match for piece in pieces for _letter in piece.text][start]
