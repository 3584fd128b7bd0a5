"""Codenames Duet at the desk.

Read `review.py` first: it has Duet's section of History, which opens with `why_we_lose.py`, and the
chart in its stories. `keys_page.py` sends each half of the key to a phone.
"""
