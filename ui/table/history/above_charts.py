"""The top of a section that is all charts, such as Trends. The desk draws the charts under it."""

from ..protocol import Answer, Host, Request
from ..templates import render
from .view import View


def answer(request: Request, host: Host) -> Answer:
    """Draw History's bar, and a message in place of the charts if no game passes the filter."""
    return request.answer_with_html(render("history/above_charts.html", view=View(request, host)))
