"""The table: every screen that is used during a game night, in both editions.

A host calls one function, `answer(request, host)` in router.py. Read protocol.py first, for what
goes in and what comes out, and then game_screens.py, for how a game plugs its screens in.

The package needs only Jinja and the engine, and starts no thread, so that any host can run it.
"""
