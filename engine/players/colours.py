"""Each player's colour, the same in trackers, results and charts.

Colours go by the order in which players first stand in history.csv. So nothing is stored, and a
colour outlasts a change of name.
"""

from collections.abc import Iterable

# Each takes white text at 4.5:1 or better, and shows on a light and on a dark page.
PALETTE = (
    "#3b63d9",
    "#c2500f",
    "#0b7f80",
    "#b83a8b",
    "#8a6d00",
    "#7d4fd0",
    "#4d7f1c",
    "#c93a4a",
    "#1a76a8",
    "#96603d",
    "#a040bd",
    "#64708a",
)


def assign_colours(shown: Iterable[str], in_history: Iterable[str] = ()) -> dict[str, str]:
    """Return a colour for each of the players who are `shown` together.

    `in_history` is the history's player column. With more players than colours, some have the same
    usual colour. Where two of those are shown together, the newer one borrows a free colour.
    """
    shown = list(dict.fromkeys(shown))
    everyone = dict.fromkeys(name for name in [*in_history, *shown] if name)
    positions = {name: position for position, name in enumerate(everyone)}

    colours: dict[str, str] = {}
    displaced = []
    # An unknown player has no position. They choose last, and usually have the last colour.
    for name in sorted(shown, key=lambda name: positions.get(name, len(positions))):
        usual_colour = PALETTE[positions.get(name, -1) % len(PALETTE)]
        if usual_colour in colours.values():
            displaced.append((name, usual_colour))
        else:
            colours[name] = usual_colour
    for name, usual_colour in displaced:
        free_colours = [colour for colour in PALETTE if colour not in colours.values()]
        colours[name] = free_colours[-1] if free_colours else usual_colour
    return {name: colours[name] for name in shown}
