"""The top of a section that is all charts, such as Trends. The desk draws the charts under it."""

from ..protocol import Answer, Host, Request
from ..templates import render
from .view import View


def answer(request: Request, host: Host) -> Answer:
    """Draw the top of a History section that is all charts: the tabs and the filter.

    If no game passes the filter, a message says so. Otherwise the desk draws the charts below.
    """
    return request.answer_with_html(render("history/above_charts.html", view=View(request, host)))
