"""The data behind the **join** and **part** buttons, which correct a misread list of quests.

Each button carries the text that replaces the typed list. If “Papers, Please, Halo” was read as
three titles, the join button before “Please” carries “Papers, Please; Halo;”.
"""

import re
from typing import NamedTuple

from .other_quests import ways_to_split_title

_MOST_TITLES = 8


class EditableTitle(NamedTuple):
    """One of the other quests as it was read, with the list that each of its buttons would type."""

    # The list with this title joined to the one before. Empty for the first title.
    joined: str
    # The title, cut at each place where it can be parted. Each stretch comes with the list in
    # which the title is parted after it, and the last stretch with "".
    stretches: list[tuple[str, str]]


def make_titles_editable(titles: list[str], typed: str, expected_count: int) -> list[EditableTitle]:
    """Work out the buttons that correct how the text `typed` was divided into quests' `titles`.

    “join” makes one title of two, and “part” two of one. Bare letters cannot be misread, so they
    get no buttons. Nor does a list far longer than any hand.
    """
    are_bare_letters = all(len(title) == 1 for title in titles)
    if are_bare_letters or len(titles) > _MOST_TITLES:
        return []
    lacks_titles = len(titles) < expected_count
    return [
        EditableTitle(
            joined=_join_with_previous(titles, index, typed),
            stretches=_cut_into_stretches(titles, index, at_spaces=lacks_titles),
        )
        for index in range(len(titles))
    ]


def _join_with_previous(titles: list[str], index: int, typed: str) -> str:
    """Return what the “join” button types into the field of other quests, or "" for the first.

    That is the list with the title at `index` joined to the one before, for a title that was
    wrongly read as two. They are joined by what was typed between them, such as “ and ”, or else a
    comma.
    """
    if index == 0:
        return ""
    left = titles[index - 1]
    right = titles[index]
    as_typed = re.search(rf"{re.escape(left)}[^;|\t\r\n]{{1,6}}?{re.escape(right)}", typed)
    joined = as_typed[0] if as_typed else f"{left}, {right}"
    return _format_unambiguously([*titles[: index - 1], joined, *titles[index + 1 :]])


def _cut_into_stretches(titles: list[str], index: int, at_spaces: bool) -> list[tuple[str, str]]:
    """Cut a quest's title wherever it may really be two, so that a button can go at each cut.

    Tapping that button splits the title, by retyping the field of other quests. So each piece comes
    with the field's new text, or "" for the last: “Halo and Doom” gives ("Halo", "Halo; Doom;") and
    ("Doom", ""). With `at_spaces`, a title with no separator is cut at its spaces.
    """
    title = titles[index]
    stretches = []
    start = 0
    for left, right in ways_to_split_title(title, at_spaces):
        parted_list = _format_unambiguously([*titles[:index], left, right, *titles[index + 1 :]])
        stretches.append((title[start : len(left)], parted_list))
        start = len(title) - len(right)
    stretches.append((title[start:], ""))
    return stretches


def _format_unambiguously(titles: list[str]) -> str:
    """Write a list of quests with a semicolon after each, which can be read in only one way."""
    return " ".join(f"{title};" for title in titles)
