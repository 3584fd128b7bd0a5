"""The page list and set-up.

The entry point is a callable. With a script, the first request to a new server for a page in
pages/ would run that page alone.
"""

import streamlit as st
from starlette.middleware import Middleware

from ui import layout
from ui.pad.routes import ROUTES
from ui.server import startup
from ui.server.gate import Gate

PAGES = {
    "home": "Play",
    "play": "Game",
    "watch": "Scoreboard",
    "clue": "Clue check",
    "words": "Words on the table",
    "keys": "Keys on phones",
    "campaign": "Campaign",
    "history": "History",
    "story": "A game's story",
    "mend": "Mend",
    "transfer": "Import and export",
    "rules": "Rules",
    "devices": "Devices",
}


def main() -> None:
    page = st.navigation(
        [st.Page(f"pages/{name}.py", title=PAGES[name], default=name == "home") for name in PAGES],
        position="hidden",
    )
    layout.draw(page.title, page.url_path or "home")
    with layout.refusals():
        page.run()


app = st.App(
    main,
    routes=[*ROUTES, layout.ICON_ROUTE],
    middleware=[Middleware(Gate)],
    lifespan=startup.lifespan,
    on_script_error=layout.apologise,
)

if __name__ == "__main__" and st.runtime.exists():  # Streamlit's AppTest runs the file this way.
    main()
