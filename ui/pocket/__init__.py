"""The pocket edition: a second host for the table, which runs in the browser alone.

Read client/pocket.js first, the page's side, and then client/worker.js, which runs host.py in
Pyodide. screens/ has the pocket's one screen of its own, and building/ writes the static site.
"""
