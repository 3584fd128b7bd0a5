"""The HTML page around the table, which the server and the pocket share.

document.html is its outline. home_screen.py makes it an app on a home screen, and floor.py deals
with the oldest browsers.
"""
