"""The form that enters a game played without the app, or corrects any game."""

import json
import secrets
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import date, datetime, time, timedelta

from engine.editing import edits
from engine.errors import IllegalMove, StaleTap
from engine.play.games import GAMES
from engine.play.journal import now
from engine.record.untracked_games import Seat, UntrackedGame
from engine.sheets.dates import NOON, day_of
from engine.text.catalogue import _
from engine.who_plays import campaign

from ..asking import HOME, Answer, Host, Request, address, has_shape, not_understood
from ..games import part
from ..setup import own_tables, seating
from ..setup.draft import Draft
from ..setup.table import Table
from ..templates import static
from .sheet import Sheet, follow_renames, seats_for

_KEPT = ("typed", "notes", "last")
# The taps that change who sits where.
_RESEATING = ("add", "seat", "side")
_EARLIEST = date(1900, 1, 1)


def answer(request: Request, host: Host) -> Answer:
    return _Form(request, host).answer()


class _Form:
    """The device keeps the answers, and the game as it stood when they began."""

    def __init__(self, request: Request, host: Host) -> None:
        self.host, self.game_id = host, request.query.get("game", "")
        kept, query = dict(request.kept), request.query
        old = kept["entering"] if has_shape(kept.get("entering"), {str: {str: str}}) else {}
        self.typed, self.notes, self.last = (dict(old.get(name, {})) for name in _KEPT)
        if self.game_id:
            self.stored = edits.stored_game(host.home, self.game_id)
        else:
            wishes = query.get("kind", ""), self.last.get("game", ""), *GAMES
            kind = next(wish for wish in wishes if wish in GAMES)
            self.stored = UntrackedGame(secrets.token_hex(), "entered", now(), kind)
        if is_fresh := not self._goes_on(request):
            self.typed, self.notes = {}, {"at": request.address, "start": _written(self.stored)}
            kept.pop(request.screen, None)
        self.start = _read(self.notes.get("start", ""))
        kept["entering"] = {"typed": self.typed, "notes": self.notes, "last": self.last}
        # A new game's seats are Play's own, so each screen shows those seated on the other.
        request = replace(request, kept=kept, address=request.address if self.game_id else HOME)
        if not is_fresh:
            self._follow_renames(seating.kept_draft(request, host, request.screen)[1])
        running = host.journals.unfinished()[0]
        self.campaigns = campaign.every(host.home, running)
        if self.game_id:
            self.seating = seating.Seating(request, host, running, self.game_id, self.start.sides)
        else:
            self.seating = own_tables.seating(request, host, running)
            self.seating.turn_if_apart(self._game)
        are_chosen = "seated" in query and len(self.seating.draft.seated) > 1
        if is_fresh and not self.game_id and not are_chosen:
            self.seating.draft.unfolded = "players"

    @property
    def _game(self) -> str:
        game: str = self.typed.get("game", self.start.game)
        return game

    def _follow_renames(self, new_names: dict[str, str]) -> None:
        """A player may have been renamed or merged on another screen since the form was drawn."""
        if new_names:
            for seat in self.start.seats:
                seat.name = new_names.get(seat.name, seat.name)
            self.notes["start"] = _written(self.start)
            follow_renames(self.typed, new_names)

    def _goes_on(self, request: Request) -> bool:
        if self.notes.get("at") != request.address or (request.whole and not request.reloaded):
            return False
        if request.tap:
            self.notes["is_touched"] = "yes"
        if request.tap.get("do") in _RESEATING:
            self.notes["is_reseated"] = "yes"
        if "saved" in self.notes:
            return request.tap.get("do") == "save"
        # With nothing typed there is nothing to lose, so a reload shows the game as it is now.
        return "is_touched" in self.notes or not request.whole

    def answer(self) -> Answer:
        self.seating.take_tap(self._act)
        today = day_of(now())
        days = {today: _("Today"), today - timedelta(1): _("Yesterday")}
        if "day" in self.last:
            days.setdefault(date.fromisoformat(self.last["day"]), "")
        return self.seating.answer(
            "editing/entering.html",
            css=static(*seating.STYLES),
            sheet=self._sheet(),
            game_id=self.game_id,
            is_tracked=bool(self.game_id) and self.host.journals.has(self.game_id),
            titles={name: kind.title for name, kind in GAMES.items()},
            clock=self._clock(),
            days=days,
        )

    def _clock(self) -> tuple[str, str]:
        """The date and time as their fields hold them. A new game has a time only on its day."""
        was = self.start.played_at
        day = self.typed.get("day", str(day_of(was)))
        is_known = was.time() != time(NOON) and (self.game_id or day == str(day_of(was)))
        return day, self.typed.get("time", f"{was:%H:%M}" if is_known else "")

    def _moment(self) -> datetime:
        """The date is that of the evening, as in History, so a small hour is on the day after."""
        was, (day, at) = self.start.played_at, self._clock()
        with suppress(ValueError, OverflowError):
            clock = was.time() if at == f"{was:%H:%M}" else time.fromisoformat(at or f"{NOON}:00")
            zone = was.tzinfo if self.game_id or day == str(day_of(was)) else None
            if (
                moment := datetime.combine(date.fromisoformat(day), clock, zone)
            ).date() > _EARLIEST:
                return moment + (moment.date() - day_of(moment))
        raise IllegalMove(_("Check the date."))

    def _sheet(self) -> Sheet:
        start, game, draft = self.start, self._game, self.seating.draft
        seats = seats_for(start, draft.seated, game)
        is_new = not self.game_id
        is_blank = is_new or game != start.game
        play = replace(start, game=game, seats=seats)
        if is_blank:
            play.mission = play.variant = ""
        play.note = self.typed.get("note", start.note)
        with suppress(IllegalMove):  # Save says so.
            play.played_at = self._moment()
        sheet = Sheet(
            self.typed, play, is_blank, seats != start.seats, draft, is_new, self.campaigns
        )
        if len(seats) > 1 or (self.game_id and seats == start.seats):
            part(game, "form").fill(sheet)
        else:
            sheet.wanting = _("Choose at least two players.")
        return sheet

    def _act(self, draft: Draft, do: str, name: str, value: str) -> str | None:
        if do == "answer":
            self.typed[name] = value
            if name == "game":
                self._turn_to_the_game(draft)
            draft.unfolded = draft.unfolded if draft.unfolded == "players" else ""
            return None
        if do != "save":
            raise not_understood()
        if draft.refused:
            raise IllegalMove(
                _("One of the names you typed has no seat yet. Fix it or leave it out.")
            )
        self.notes["saved"] = self.notes.get("saved") or self._save()
        return address("story", game=self.notes["saved"])

    def _turn_to_the_game(self, draft: Draft) -> None:
        """Seat the players of its card, unless the players were chosen in this form."""
        earlier_game = draft.game
        self.seating.turn_if_apart(self._game)
        if draft.game != earlier_game and "is_reseated" in self.notes:
            chosen = draft.tables[earlier_game]
            draft.seat_like(chosen)
            draft.tables[earlier_game] = Table.after(chosen.began_after, chosen.began_with)

    def _save(self) -> str:
        if (sheet := self._sheet()).wanting:
            raise IllegalMove(sheet.wanting)
        home, play = self.host.home, replace(sheet.play, played_at=self._moment())
        if not self.game_id:
            game_id = edits.enter(home, play)
            self.last.update(game=play.game, day=str(day_of(play.played_at)))
            return game_id
        try:
            is_warned = self.notes.get("warned_of") == _written(self.stored)
            edits.correct(home, self.game_id, play, self.start, insist=is_warned)
        except StaleTap:
            self.notes["warned_of"] = _written(self.stored)
            raise
        return self.game_id


def _written(play: UntrackedGame) -> str:
    return json.dumps(asdict(play), default=str)


def _read(written: str) -> UntrackedGame:
    parts = json.loads(written)
    seats, moment = [Seat(**seat) for seat in parts["seats"]], parts["played_at"]
    return UntrackedGame(**parts | {"seats": seats, "played_at": datetime.fromisoformat(moment)})
