"""The form that enters a game which was played without the app, or corrects any game.

This file has what all games share: the players, the date, the note and Save. The game's own
form.py asks for the result, through a `ResultForm`.

Nothing is written until Save. Meanwhile the device stores the answers, and also the game as it
stood when the form was opened. By that, Save changes only what the player changed, and notices if
someone else has changed the same thing.
"""

import json
import secrets
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from datetime import date, datetime, time, timedelta

from engine.editing import edits
from engine.errors import IllegalMove, StaleTap
from engine.play.games import kind_named
from engine.play.journal import now
from engine.record.columns import mode_for_player_count
from engine.record.result_rows import Seat, UntrackedGame
from engine.rules.results import COOPERATIVE
from engine.sheets.dates import NOON, evening_date
from engine.text.catalogue import _

from ..games import GAME_SCREENS, screens_for
from ..protocol import HOME, Answer, Host, Request, address, has_shape, not_understood
from ..setup import card_lineups
from ..setup.lineup import Lineup
from ..setup.seating import STYLES, Seating, SetUpTap, restore_draft
from ..templates import read_static
from .result_form import ResultForm, rename_in_answers

# The taps that change who sits where.
_RESEATING_TAPS = ("add", "seat", "side")
# A date must be later than this.
_EARLIEST_DATE = date(1900, 1, 1)


def answer(request: Request, host: Host) -> Answer:
    """Apply the request's tap to the form, and draw it. With "?game=" it corrects that game."""
    return _EntryScreen(request, host).answer()


@dataclass
class _FormMemory:
    """What the device stores about the form from one request to the next."""

    # By the name of the question: the game's own, and "game", "day", "time" and "note".
    answers: dict[str, str] = field(default_factory=dict)
    # How this filling of the form stands:
    #   at           the address that it was opened at
    #   start        the game as it stood then, as JSON
    #   is_touched   present once there has been a tap
    #   is_reseated  present once the players were changed
    #   warned_of    the stored game, as JSON, when Save last warned of someone else's change
    #   saved        the game's id, once it is saved
    progress: dict[str, str] = field(default_factory=dict)
    # The "game" and "day" of the last result that was entered, to offer them for the next.
    last_entered: dict[str, str] = field(default_factory=dict)

    @staticmethod
    def restore(request: Request) -> "_FormMemory":
        """Return a copy of what the device stored, or an empty memory if that is unreadable."""
        stored = request.device_storage.get("entering", {})
        if not has_shape(stored, {str: {str: str}}):
            return _FormMemory()
        return _FormMemory(
            answers=dict(stored.get("typed", {})),
            progress=dict(stored.get("notes", {})),
            last_entered=dict(stored.get("last", {})),
        )

    def to_json(self) -> dict[str, dict[str, str]]:
        """Return the memory in the form that a device stores."""
        return {"typed": self.answers, "notes": self.progress, "last": self.last_entered}

    def is_continued_by(self, request: Request) -> bool:
        """Whether the request goes on with this filling of the form, not with a new one."""
        if self.progress.get("at") != request.address or request.is_arriving:
            return False
        if "saved" in self.progress:
            # Only a Save that arrives twice belongs to a form that is done.
            return request.tap.get("do") == "save"
        # An untouched form has nothing to lose, so a reload shows the game as it is now.
        is_touched = "is_touched" in self.progress or bool(request.tap)
        return is_touched or not request.is_opening

    def note_tap(self, request: Request) -> None:
        """Remember that the form has been touched, and whether its players were changed."""
        if request.tap:
            self.progress["is_touched"] = "yes"
        if request.tap.get("do") in _RESEATING_TAPS:
            self.progress["is_reseated"] = "yes"


class _EntryScreen:
    """One request to the form, from what the device stored to the answer."""

    def __init__(self, request: Request, host: Host) -> None:
        self._host = host
        # Empty for a game that is being entered.
        self._game_id = request.query.get("game", "")
        self._memory = _FormMemory.restore(request)
        # The game as the history has it now. A new game is a blank.
        self._stored = self._load_game(request)

        device_storage = dict(request.device_storage)
        is_fresh = not self._memory.is_continued_by(request)
        if is_fresh:
            self._memory.answers = {}
            self._memory.progress = {"at": request.address, "start": _game_to_json(self._stored)}
            device_storage.pop(request.screen_name, None)  # The seats of an earlier correction.
        else:
            self._memory.note_tap(request)
        # The game as it stood when the form was opened.
        self._original = _game_from_json(self._memory.progress.get("start", ""))

        # The answer sends these very dicts back, so it has all later changes to them too.
        device_storage["entering"] = self._memory.to_json()
        # A new game uses Play's draft, so that each screen shows who was seated on the other.
        seating_address = request.address if self._game_id else HOME
        seating_request = replace(request, device_storage=device_storage, address=seating_address)
        if not is_fresh:
            self._follow_renames(seating_request)
        self._running = host.journals.unfinished()[0]
        self._seating = self._make_seating(seating_request)

        came_with_players = "seated" in request.query and len(self._seating.draft.seated) > 1
        if is_fresh and not self._game_id and not came_with_players:
            self._seating.draft.unfolded = "players"

    def _load_game(self, request: Request) -> UntrackedGame:
        """Return the game to correct, or a blank one to enter.

        A blank is of the kind in the address, else of the kind that was entered last.
        """
        if self._game_id:
            return edits.read_editable_game(self._host.home, self._game_id)
        last_game_name = self._memory.last_entered.get("game", "")
        candidates = [request.query.get("kind", ""), last_game_name, *GAME_SCREENS]
        game_name = next(name for name in candidates if name in GAME_SCREENS)
        return UntrackedGame(secrets.token_hex(), "entered", now(), game_name)

    def _follow_renames(self, request: Request) -> None:
        """Bring the form up to date if a player was renamed or merged since it was last drawn."""
        _draft, new_names = restore_draft(request, self._host)
        if not new_names:
            return
        for seat in self._original.seats:
            seat.name = new_names.get(seat.name, seat.name)
        self._memory.progress["start"] = _game_to_json(self._original)
        rename_in_answers(self._memory.answers, new_names)

    def _make_seating(self, request: Request) -> Seating:
        """Seat a corrected game's own players, or for a new game those on its Start card."""
        if self._game_id:
            lineup = Lineup(self._game_id, self._original.sides)
            return Seating(request, self._host, self._running, lineup)
        seating = card_lineups.seating_for_play(request, self._host, self._running)
        seating.draft.select_card_unless_shared(self._game_name)
        return seating

    @property
    def _game_name(self) -> str:
        """The name of the game that is chosen in the form."""
        return self._memory.answers.get("game", self._original.game)

    def answer(self) -> Answer:
        """Apply the tap, and draw the form. After Save, the answer leads to the game's story."""
        self._seating.apply_tap(self._handle_tap)
        day_text, time_text = self._day_and_time_fields()
        return self._seating.answer(
            "editing/entering.html",
            css=read_static(*STYLES),
            form=self._fill_form(),
            game_id=self._game_id,
            is_tracked=bool(self._game_id) and self._host.journals.has(self._game_id),
            titles={name: kind_named(name).title for name in GAME_SCREENS},
            day=day_text,
            time=time_text,
            quick_days=self._quick_days(),
        )

    def _quick_days(self) -> dict[date, str]:
        """Return the days that get a button, with their labels. An empty label means the date."""
        today = evening_date(now())
        labels = {today: _("Today"), today - timedelta(days=1): _("Yesterday")}
        if "day" in self._memory.last_entered:
            labels.setdefault(date.fromisoformat(self._memory.last_entered["day"]), "")
        return labels

    def _day_and_time_fields(self) -> tuple[str, str]:
        """Return the texts in the date and time fields. The time is empty if it is not known.

        A game of unknown time is stored at noon. A new game has the time at which the form was
        opened, until it is moved to another day.
        """
        original = self._original.played_at
        day_text = self._memory.answers.get("day", str(evening_date(original)))
        is_time_known = original.time() != time(NOON) and self._keeps_original_clock(day_text)
        default_time = f"{original:%H:%M}" if is_time_known else ""
        return day_text, self._memory.answers.get("time", default_time)

    def _keeps_original_clock(self, day_text: str) -> bool:
        """Whether the original time and zone apply on this day: not to a new game on another."""
        return bool(self._game_id) or day_text == str(evening_date(self._original.played_at))

    def _played_at(self) -> datetime:
        """Return the moment in the date and time fields. Raises IllegalMove if they give none.

        The date is that of the evening, as in History. So 01:30 on 3 May is stored as 4 May.
        """
        original = self._original.played_at
        day_text, time_text = self._day_and_time_fields()
        zone = original.tzinfo if self._keeps_original_clock(day_text) else None
        with suppress(ValueError, OverflowError):
            if time_text == f"{original:%H:%M}":
                clock_time = original.time()  # With its seconds, so that it counts as unchanged.
            else:
                clock_time = time.fromisoformat(time_text or f"{NOON}:00")
            moment = datetime.combine(date.fromisoformat(day_text), clock_time, zone)
            if moment.date() > _EARLIEST_DATE:
                days_past_the_evening = moment.date() - evening_date(moment)
                return moment + days_past_the_evening
        raise IllegalMove(_("Check the date."))

    def _fill_form(self) -> ResultForm:
        """Build the form from the answers so far, with the questions of the chosen game."""
        original = self._original
        game_name = self._game_name
        draft = self._seating.draft
        seats = _seats_after_edit(original, draft.seated, game_name)
        is_new = not self._game_id
        is_blank = is_new or game_name != original.game

        play = replace(original, game=game_name, seats=seats)
        if is_blank:
            play.clear_mission_and_variant()
        play.note = self._memory.answers.get("note", original.note)
        with suppress(IllegalMove):  # A bad date is refused by Save.
            play.played_at = self._played_at()

        form = ResultForm(
            answers=self._memory.answers,
            play=play,
            is_new=is_new,
            is_blank=is_blank,
            has_other_players=seats != original.seats,
            draft=draft,
            home=self._host.home,
            running=self._running,
        )
        # An imported game may list only one player, and can still be corrected in other ways.
        keeps_stored_seats = not is_new and seats == original.seats
        if len(seats) > 1 or keeps_stored_seats:
            screens_for(game_name).fill_result_form(form)
        else:
            form.still_needed = _("Choose at least two players.")
        return form

    def _handle_tap(self, tap: SetUpTap) -> str | None:
        """Act on an answer or on Save. Save returns the address of the game's story."""
        if tap.do == "answer":
            self._take_answer(tap.name, tap.value)
            return None
        if tap.do != "save":
            raise not_understood()
        if self._seating.draft.refused_names:
            raise IllegalMove(
                _("One of the names you typed has no seat yet. Fix it or leave it out.")
            )
        progress = self._memory.progress
        if not progress.get("saved"):
            progress["saved"] = self._save()
        return address("story", game=progress["saved"])

    def _take_answer(self, question: str, value: str) -> None:
        """Store an answer, and fold the question that was open. The players stay open."""
        self._memory.answers[question] = value
        if question == "game":
            self._switch_to_chosen_game()
        if self._seating.draft.unfolded != "players":
            self._seating.draft.unfolded = ""

    def _switch_to_chosen_game(self) -> None:
        """Seat the players on the chosen game's card, unless players were chosen in this form.

        Those then move to the chosen game's card, and the card that they leave is reset.
        """
        draft = self._seating.draft
        previous_game = draft.selected_game
        draft.select_card_unless_shared(self._game_name)
        if draft.selected_game != previous_game and "is_reseated" in self._memory.progress:
            chosen_lineup = draft.card_lineups[previous_game]
            draft.copy_seats_from(chosen_lineup)
            draft.card_lineups[previous_game] = chosen_lineup.without_changes()

    def _save(self) -> str:
        """Write the game to the history, and return its id. Refuses a form that is not complete."""
        form = self._fill_form()
        if form.still_needed:
            raise IllegalMove(form.still_needed)
        play = replace(form.play, played_at=self._played_at())
        if self._game_id:
            self._save_correction(play)
            return self._game_id
        game_id = edits.enter(self._host.home, play)
        self._memory.last_entered.update(game=play.game, day=str(evening_date(play.played_at)))
        return game_id

    def _save_correction(self, play: UntrackedGame) -> None:
        """Correct the stored game. If someone else changed the same part, the first Save warns.

        A second Save then overrides that change, unless the game has changed yet again.
        """
        stored_json = _game_to_json(self._stored)
        was_warned = self._memory.progress.get("warned_of") == stored_json
        try:
            edits.correct(self._host.home, self._game_id, play, self._original, insist=was_warned)
        except StaleTap:
            self._memory.progress["warned_of"] = stored_json
            raise


def _seats_after_edit(original: UntrackedGame, seated: list[str], game_name: str) -> list[Seat]:
    """Return the seats for the players now `seated`, with each stored result that still applies.

    Players who stay keep their order, and newcomers follow them.
    """
    staying = [name for name in original.players if name in seated]
    players = list(dict.fromkeys([*staying, *seated]))
    is_same_game = game_name == original.game
    if is_same_game and players == original.players:
        return original.seats

    seats = [Seat(name) for name in players]
    # An imported log may have counted heads without naming them all. A new name fills such a seat.
    has_unnamed_seats = len(original.players) < len(original.seats)
    if has_unnamed_seats:
        seats += [Seat("")] * (len(original.seats) - len(seats))
    if not is_same_game or not original.seats:
        return seats

    was_cooperative = mode_for_player_count(game_name, len(original.seats)) == COOPERATIVE
    is_cooperative = mode_for_player_count(game_name, len(seats)) == COOPERATIVE
    if was_cooperative != is_cooperative:
        return seats
    if is_cooperative:  # Whoever sits there shares the team's result.
        return [replace(original.seats[0], name=seat.name, side=None) for seat in seats]
    original_by_name = {seat.name: seat for seat in original.seats}
    return [original_by_name.get(seat.name, seat) for seat in seats]


def _game_to_json(play: UntrackedGame) -> str:
    """Return a game as text, for the device to store. `_game_from_json` reads it back."""
    return json.dumps(asdict(play), default=str)


def _game_from_json(text: str) -> UntrackedGame:
    """Rebuild a game from the text of `_game_to_json`."""
    fields = json.loads(text)
    fields["seats"] = [Seat(**seat) for seat in fields["seats"]]
    fields["played_at"] = datetime.fromisoformat(fields["played_at"])
    return UntrackedGame(**fields)
