"""The Streamlit app: its list of pages, and the routes and middleware around them.

The app's entry point is the function `main`, and not this script. With a script, the first request
to a new server for a page in pages/ would run that page alone, without the frame around it.
"""

import streamlit as st
from starlette.middleware import Middleware

from engine.text import catalogue
from engine.text.catalogue import _, pgettext
from ui.desk import frame
from ui.server import component, language, public_files, startup, table_routes, warming
from ui.server.gate import FrameProtection, Gate
from ui.server.shell import ShellRewriter


def page_titles() -> dict[str, str]:
    """Return each page's title in the visitor's language, by the name of its script in pages/."""
    return {
        "home": pgettext("menu", "Play"),
        "play": pgettext("page title", "Game"),
        "watch": _("Scoreboard"),
        "clue": _("Clue check"),
        "keys": _("Keys on phones"),
        "campaign": _("Campaign"),
        "history": _("History"),
        "story": _("A game's story"),
        "edit": pgettext("page title", "Edit"),
        "import": _("Import and export"),
        "rules": _("Rules"),
        "devices": _("Devices"),
    }


def draw_page() -> None:
    """Run the script of the page that the visitor's address names, inside the common frame."""
    pages = [
        st.Page(f"pages/{name}.py", title=title, default=name == "home")
        for name, title in page_titles().items()
    ]
    page = st.navigation(pages, position="hidden")
    frame.draw_frame(page.title, page.url_path or "home")
    with frame.showing_refusals():
        page.run()


def main() -> None:
    """Serve one run of a page. The first run also starts to preload History's libraries."""
    warming.warm_up()
    draw_page()


catalogue.set_language_fallback(language.session_language)
app = st.App(
    main,
    routes=[*table_routes.ROUTES, *public_files.ROUTES],
    middleware=[
        Middleware(FrameProtection),
        Middleware(language.LanguageNegotiation),
        Middleware(Gate),
        Middleware(table_routes.TableEndpoint),
        Middleware(ShellRewriter, head=component.page_head),
    ],
    lifespan=startup.lifespan,
    on_script_error=frame.apologise,
)

if __name__ == "__main__" and st.runtime.exists():  # Streamlit's AppTest runs the file this way.
    draw_page()
