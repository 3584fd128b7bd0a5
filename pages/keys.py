"""Keys on phones, a page that Duet brings."""

from ui.desk.games.duet import keys_page

keys_page.show_page()
