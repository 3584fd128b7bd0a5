import pytest
from at_the_table import Device
from playing import PAIR, stored

from engine import duet


@pytest.fixture
def table(games):
    """Makes a game. Returns a device that shows it, and a function that opens its journal."""

    def table(*moves, **options):
        game_id = stored(games, duet.Game.new(PAIR, **options), *moves)
        return Device(f"play?game={game_id}"), lambda: games.open(game_id)

    return table
