"""Choosing the language to speak: a request's, a Streamlit session's or the terminal's."""

import locale
import os
import re
import threading
from collections.abc import Iterable, Mapping
from contextlib import suppress

from babel import negotiate_locale
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from engine.text import catalogue

from . import responses

COOKIE = "tableside_language"
PARAMETER = "lang"
# Each script thread's language, since it is asked for at every sentence and the thread serves one
# session only. Measured: choosing it takes 7 µs even without reading Streamlit's context.
_script_thread = threading.local()


def first_supported(tags: Iterable[str]) -> str | None:
    """Return the first of these language tags that Tableside speaks, as our code for it, or None.

    The tags may be a browser's or a terminal's: ["de", "ru-RU"] and ["ru_RU.UTF-8"] both give "ru".
    """
    preferred = [re.split(r"[.@]", tag.strip())[0].replace("-", "_") for tag in tags]
    negotiated = negotiate_locale(preferred, catalogue.languages(), aliases={})
    for code in catalogue.languages():  # Babel returns the letter case that it was given.
        if code.lower() == str(negotiated).lower():
            return code
    return None


def _parse_accept_language(header: str) -> list[str]:
    """Return the tags of an Accept-Language header, the most wanted first.

    "en;q=0.2, ru" gives ["ru", "en"]. A tag whose weight is 0 or no number is left out.
    """
    weights: dict[str, float] = {}
    for item in header.split(","):
        tag, _separator, weight = item.replace(" ", "").lower().partition(";q=")
        with suppress(ValueError):
            weights.setdefault(tag, float(weight or 1))
    wanted_tags = [tag for tag in weights if weights[tag] > 0]
    return sorted(wanted_tags, key=lambda tag: -weights[tag])


def request_language(cookies: Mapping[str, str], headers: Mapping[str, str]) -> str:
    """Return the language that the device has chosen, or else its browser's, or else English."""
    browser_tags = _parse_accept_language(headers.get("accept-language", ""))
    return first_supported([cookies.get(COOKIE, ""), *browser_tags]) or catalogue.ENGLISH


def session_language() -> str:
    """Return the language of the Streamlit session that this thread serves, or else English.

    Streamlit runs scripts, callbacks and fragments outside any request.
    """
    # The launcher imports this module for `--help` too, which need not wait for Streamlit.
    import streamlit as st
    from streamlit.runtime.scriptrunner import get_script_run_ctx

    if cached := getattr(_script_thread, "language", ""):
        return cached
    if get_script_run_ctx(suppress_warning=True) is None:
        return catalogue.ENGLISH
    cookies = dict(st.context.cookies.items())  # Under AppTest, any name asked for gives a mock.
    language = request_language(cookies, st.context.headers)
    _script_thread.language = language
    return language


def terminal_language() -> str:
    """Return the language that the user's locale asks for, or English if we lack it."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return first_supported(value.split(":")) or catalogue.ENGLISH
    with suppress(ValueError):  # Windows sets none of those, and says "Russian_Russia".
        locale_name = locale.getlocale()[0] or ""
        language_name = locale_name.partition("_")[0]
        return first_supported([locale.normalize(language_name)]) or catalogue.ENGLISH
    return catalogue.ENGLISH


class LanguageNegotiation:
    """Middleware that has each request answered in its own language."""

    def __init__(self, app: ASGIApp) -> None:
        """Wrap `app`, the next ASGI layer, to which requests are passed on."""
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Run the app in the request's language, or store in a cookie one that `?lang=` chooses."""
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        chosen = first_supported(request.query_params.getlist(PARAMETER))
        if chosen and scope.get("method") == "GET":
            response = responses.redirect(responses.address_without(request, PARAMETER))
            responses.set_lasting_cookie(request, response, COOKIE, chosen)
            return await response(scope, receive, send)
        with catalogue.using_language(request_language(request.cookies, request.headers)):
            return await self.app(scope, receive, send)
