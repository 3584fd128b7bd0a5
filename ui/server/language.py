"""Whose language to speak: a request's, a Streamlit session's or the terminal's."""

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

from . import answers

COOKIE = "tableside_language"
PARAMETER = "lang"
_script_thread = threading.local()


def first_known(tags: Iterable[str]) -> str | None:
    """The catalogue for the first of tags such as "ru-RU" or "pt_BR.UTF-8" that has one."""
    preferred = [re.split(r"[.@]", tag.strip())[0].replace("-", "_") for tag in tags]
    found = negotiate_locale(preferred, catalogue.languages(), aliases={})
    return next(
        (code for code in catalogue.languages() if code.lower() == str(found).lower()), None
    )


def _accepted(header: str) -> list[str]:
    """The tags of an Accept-Language header, the most wanted first."""
    weights: dict[str, float] = {}
    for item in header.split(","):
        tag, _, weight = item.replace(" ", "").lower().partition(";q=")
        with suppress(ValueError):
            weights.setdefault(tag, float(weight or 1))
    return sorted((tag for tag in weights if weights[tag] > 0), key=lambda tag: -weights[tag])


def of_request(cookies: Mapping[str, str], headers: Mapping[str, str]) -> str:
    wishes = [cookies.get(COOKIE, ""), *_accepted(headers.get("accept-language", ""))]
    return first_known(wishes) or catalogue.ENGLISH


def of_session() -> str:
    """For a script, a callback or a fragment. Streamlit runs them outside any request."""
    import streamlit as st
    from streamlit.runtime.scriptrunner import get_script_run_ctx

    # This is asked for every sentence, and a script's thread serves one session only.
    if known := getattr(_script_thread, "language", ""):
        return known
    if get_script_run_ctx(suppress_warning=True) is None:
        return catalogue.ENGLISH
    cookies = dict(st.context.cookies.items())  # Under AppTest, any name asked for gives a mock.
    _script_thread.language = found = of_request(cookies, st.context.headers)
    return found


def of_terminal() -> str:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return first_known(value.split(":")) or catalogue.ENGLISH
    with suppress(ValueError):  # Windows sets none of those, and says "Russian_Russia".
        name = (locale.getlocale()[0] or "").partition("_")[0]
        return first_known([locale.normalize(name)]) or catalogue.ENGLISH
    return catalogue.ENGLISH


class Speaking:
    """Answers each request in its language, and remembers a choice made with `?lang=`."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        chosen = first_known(request.query_params.getlist(PARAMETER))
        if chosen and scope.get("method") == "GET":
            response = answers.redirect(answers.address_without(request, PARAMETER))
            answers.remember(request, response, COOKIE, chosen)
            return await response(scope, receive, send)
        with catalogue.speaking(of_request(request.cookies, request.headers)):
            return await self.app(scope, receive, send)
