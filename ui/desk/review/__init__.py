"""What a computer adds to History and to a game's story: the charts.

The table draws the top of those pages, and this package draws under it. Read `sections.py` first.
`shown_games.py` supplies the games and caches the figures, `chart_cards.py` puts a chart on the
page, and `games.py` lists the games that have charts of their own.
"""
