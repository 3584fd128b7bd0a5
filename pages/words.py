from engine import duet
from ui import navigation
from ui.pad.component import pad
from ui.pad.leaving import follow

journal, _game = navigation.game_in_url(duet.Game)
follow(pad(journal.id, opened="board" if journal.running else ""), journal)
