"""The table's part of a section that is all charts: the bar, and a word if there is no game."""

from ..asking import Answer, Host, Request
from ..templates import render
from .view import View


def answer(request: Request, host: Host) -> Answer:
    return request.shown(render("history/above_charts.html", view=View(request, host)))
