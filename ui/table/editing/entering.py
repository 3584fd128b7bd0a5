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
from ..protocol import FIRST_SCREEN, Answer, Host, Request, address, has_shape, not_understood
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
    """Apply a tap to the form for a game's result, and draw the form.

    With "?game=" in the address it corrects that game. Otherwise it enters a new one.
    """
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
        """Return the result form's answers and progress, as the device sent them back.

        They are empty if the device stored none, or something unreadable. The dicts are copies, so
        that changing them leaves the request as it was.
        """
        stored = request.device_storage.get("entering", {})
        if not has_shape(stored, {str: {str: str}}):
            return _FormMemory()
        return _FormMemory(
            answers=dict(stored.get("typed", {})),
            progress=dict(stored.get("notes", {})),
            last_entered=dict(stored.get("last", {})),
        )

    def to_json(self) -> dict[str, dict[str, str]]:
        """Return the form's answers and progress under the keys that a device stores them by."""
        return {"typed": self.answers, "notes": self.progress, "last": self.last_entered}

    def is_continued_by(self, request: Request) -> bool:
        """Whether a request goes on with the stored, half-filled form, and not with a new one.

        If so, the caller keeps the stored answers. Otherwise it clears them.
        """
        opened_at_address = self.progress.get("at")
        if opened_at_address != request.address or request.is_arriving:
            return False
        if "saved" in self.progress:
            # Only a Save that arrives twice belongs to a form that is done.
            return request.tap.get("do") == "save"
        # An untouched form has nothing to lose, so a reload shows the game as it is now.
        is_touched = "is_touched" in self.progress or bool(request.tap)
        return is_touched or not request.is_opening

    def note_tap(self, request: Request) -> None:
        """Note in the result form's progress that a tap came, and whether it changed the players.

        After any tap, a reload keeps the half-filled form. After a change of players, switching the
        form from Duet to Two Words, say, keeps those players instead of seating that game's usual
        ones.
        """
        if request.tap:
            self.progress["is_touched"] = "yes"
        if request.tap.get("do") in _RESEATING_TAPS:
            self.progress["is_reseated"] = "yes"


class _EntryScreen:
    """One request to the form, from what the device stored to the answer."""

    def __init__(self, request: Request, host: Host) -> None:
        """Restore the half-filled result form that the device sent, or else begin a new one."""
        self._host = host
        # The id of the game to correct, or "" if a new game is being entered.
        self._game_id = request.query.get("game", "")
        self._memory = _FormMemory.restore(request)
        # For a new game this is a blank one, which is not in the history yet.
        self._game_in_history = self._load_game(request)

        device_storage = dict(request.device_storage)
        is_fresh = not self._memory.is_continued_by(request)
        if is_fresh:
            self._memory.answers = {}
            game_json = _game_to_json(self._game_in_history)
            self._memory.progress = {"at": request.address, "start": game_json}
            device_storage.pop(request.screen_name, None)  # The seats of an earlier correction.
        else:
            self._memory.note_tap(request)
        self._game_when_opened = _game_from_json(self._memory.progress.get("start", ""))

        # `to_json` does not copy the memory's dicts, so the device gets later changes to them too.
        device_storage["entering"] = self._memory.to_json()
        # A draft is stored under its screen's address. A new game uses the first screen's, so
        # whoever is seated here is seated there too.
        seating_address = request.address if self._game_id else FIRST_SCREEN
        seating_request = replace(request, device_storage=device_storage, address=seating_address)
        if not is_fresh:
            self._follow_renames(seating_request)
        self._running_games, _troubles = host.journals.settle_and_list_running()
        self._seating = self._make_seating(seating_request)

        # A Start card's "Enter a result" button puts "seated" in the address.
        came_with_players = "seated" in request.query and len(self._seating.draft.seated) > 1
        must_choose_players = is_fresh and not self._game_id and not came_with_players
        if must_choose_players:
            self._seating.draft.expanded_section = "players"

    def _load_game(self, request: Request) -> UntrackedGame:
        """Return the history's game that the form corrects, or an empty one for it to fill in.

        An empty one is of the kind in the address, else of the kind that was entered last, else the
        first.
        """
        if self._game_id:
            return edits.read_editable_game(self._host.home, self._game_id)
        last_game_name = self._memory.last_entered.get("game", "")
        candidates = [request.query.get("kind", ""), last_game_name, *GAME_SCREENS]
        game_name = next(name for name in candidates if name in GAME_SCREENS)
        return UntrackedGame(
            fingerprint=secrets.token_hex(), source="entered", played_at=now(), game=game_name
        )

    def _follow_renames(self, request: Request) -> None:
        """Bring the form up to date if a player was renamed or merged since it was last drawn."""
        _draft, new_names = restore_draft(request, self._host)
        if not new_names:
            return
        for seat in self._game_when_opened.seats:
            seat.name = new_names.get(seat.name, seat.name)
        self._memory.progress["start"] = _game_to_json(self._game_when_opened)
        rename_in_answers(self._memory.answers, new_names)

    def _make_seating(self, request: Request) -> Seating:
        """Return the form's means of choosing players, with its first players seated.

        Those are the game's own if it is being corrected. For a new game they are those on its
        Start card.
        """
        if self._game_id:
            lineup = Lineup(self._game_id, self._game_when_opened.sides)
            return Seating(request, self._host, self._running_games, lineup)
        seating = card_lineups.seating_for_play(request, self._host, self._running_games)
        seating.draft.select_card_unless_shared(self._game_name)
        return seating

    @property
    def _game_name(self) -> str:
        """The name of the game that is chosen in the form."""
        return self._memory.answers.get("game", self._game_when_opened.game)

    def answer(self) -> Answer:
        """Apply the tap, and draw the form. After Save, the answer leads to the game's story."""
        self._seating.apply_tap(self._handle_tap)
        day_text, time_text = self._day_and_time_fields()
        return self._seating.answer(
            "editing/entering.html",
            css=read_static(*STYLES),
            form=self._fill_form(),
            game_id=self._game_id,
            is_tracked=bool(self._game_id)
            and self._host.journals.has_undeleted_journal(self._game_id),
            titles={name: kind_named(name).title for name in GAME_SCREENS},
            day=day_text,
            time=time_text,
            quick_days=self._quick_days(),
        )

    def _quick_days(self) -> dict[date, str]:
        """Return the dates that the form offers as buttons, each with its label.

        They are today, yesterday, and the day of the last game that was entered, since several
        games of one evening are often entered in a row. An empty label shows the date itself.
        """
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
        original = self._game_when_opened.played_at
        day_text = self._memory.answers.get("day", str(evening_date(original)))
        is_time_known = original.time() != time(NOON) and self._keeps_original_clock(day_text)
        default_time = f"{original:%H:%M}" if is_time_known else ""
        return day_text, self._memory.answers.get("time", default_time)

    def _keeps_original_clock(self, day_text: str) -> bool:
        """Whether the form's first time of day and time zone still apply on the chosen day.

        They do for a game that is being corrected. A new game opens with the present time, which
        says nothing about a game on another day. The caller then leaves the time field empty, and
        stores no zone.
        """
        original_day = evening_date(self._game_when_opened.played_at)
        return bool(self._game_id) or day_text == str(original_day)

    def _played_at(self) -> datetime:
        """Return the moment in the date and time fields. Raises IllegalMove if they give none.

        The date is that of the evening, as in History. So 01:30 on 3 May is stored as 4 May.
        """
        original = self._game_when_opened.played_at
        day_text, time_text = self._day_and_time_fields()
        zone = original.tzinfo if self._keeps_original_clock(day_text) else None
        with suppress(ValueError, OverflowError):
            if time_text == f"{original:%H:%M}":
                clock_time = original.time()  # With its seconds, so that it counts as unchanged.
            else:
                clock_time = time.fromisoformat(time_text or f"{NOON}:00")
            moment = datetime.combine(date.fromisoformat(day_text), clock_time, zone)
            if moment.date() > _EARLIEST_DATE:
                # One day for a time between midnight and 06:00, and otherwise none.
                days_past_the_evening = moment.date() - evening_date(moment)
                return moment + days_past_the_evening
        raise IllegalMove(_("Check the date."))

    def _fill_form(self) -> ResultForm:
        """Build the form's questions, and the game that Save would store, from the answers."""
        original = self._game_when_opened
        game_name = self._game_name
        draft = self._seating.draft
        seats = _seats_after_edit(original, draft.seated, game_name)
        is_new = not self._game_id
        starts_without_result = is_new or game_name != original.game

        game_to_save = replace(original, game=game_name, seats=seats)
        if starts_without_result:
            game_to_save.clear_mission_and_variant()
        game_to_save.note = self._memory.answers.get("note", original.note)
        with suppress(IllegalMove):  # A bad date is refused by Save.
            game_to_save.played_at = self._played_at()

        form = ResultForm(
            answers=self._memory.answers,
            game_to_save=game_to_save,
            is_new=is_new,
            starts_without_result=starts_without_result,
            has_changed_players=seats != original.seats,
            draft=draft,
            home=self._host.home,
            running_games=self._running_games,
        )
        # An imported game may list only one player, and can still be corrected in other ways.
        keeps_stored_seats = not is_new and seats == original.seats
        if len(seats) > 1 or keeps_stored_seats:
            screens_for(game_name).fill_result_form(form)
        else:
            form.still_needed = _("Choose at least two players.")
        return form

    def _handle_tap(self, tap: SetUpTap) -> str | None:
        """Act on a tap that answers one of the form's questions, or on Save.

        Save returns the address of the game's page in History. The saved id is remembered, so a
        Save that arrives twice stores one game.
        """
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
        """Store the answer to one of the result form's questions, and collapse the open section.

        The section for choosing players stays open, since that takes several taps.
        """
        self._memory.answers[question] = value
        if question == "game":
            self._switch_to_chosen_game()
        if self._seating.draft.expanded_section != "players":
            self._seating.draft.expanded_section = ""

    def _switch_to_chosen_game(self) -> None:
        """Decide who is seated in the result form, after a switch from, say, Two Words to Duet.

        Normally they are the players on Duet's Start card. But players who were picked in this form
        stay. The form shares its draft with the first screen, so picking them also changed Two
        Words' card, which is now put back as it was.
        """
        draft = self._seating.draft
        previous_game = draft.selected_game
        draft.select_card_unless_shared(self._game_name)
        if draft.selected_game != previous_game and "is_reseated" in self._memory.progress:
            picked_lineup = draft.card_lineups[previous_game]
            draft.copy_seats_from(picked_lineup)
            draft.card_lineups[previous_game] = picked_lineup.without_changes()

    def _save(self) -> str:
        """Write the game to the history, and return its id. Refuses a form that is not complete."""
        form = self._fill_form()
        if form.still_needed:
            raise IllegalMove(form.still_needed)
        game_to_save = replace(form.game_to_save, played_at=self._played_at())
        if self._game_id:
            self._save_correction(game_to_save)
            return self._game_id
        game_id = edits.enter(self._host.home, game_to_save)
        day = evening_date(game_to_save.played_at)
        self._memory.last_entered.update(game=game_to_save.game, day=str(day))
        return game_id

    def _save_correction(self, game_to_save: UntrackedGame) -> None:
        """Write the corrected game to the history, or raise StaleTap as a warning.

        The warning is that someone else has changed the same part since the form was opened. A
        second Save overrides their change, unless the game has changed yet again.
        """
        stored_json = _game_to_json(self._game_in_history)
        was_warned = self._memory.progress.get("warned_of") == stored_json
        try:
            edits.correct(
                self._host.home,
                self._game_id,
                game_to_save,
                self._game_when_opened,
                insist=was_warned,
            )
        except StaleTap:
            self._memory.progress["warned_of"] = stored_json
            raise


def _seats_after_edit(original: UntrackedGame, seated: list[str], game_name: str) -> list[Seat]:
    """Return the seats that the result form will save, for the players now `seated` in it.

    `original` is the game as the form opened, and `game_name` is the kind now chosen. Players who
    stay keep their order and results, and newcomers follow them. All results are dropped if the
    kind has changed, or the game has changed between cooperative and competitive.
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
    if is_cooperative:
        team_result = original.seats[0]  # Every seat has the same, and newcomers get it too.
        return [replace(team_result, name=seat.name, side=None) for seat in seats]
    original_by_name = {seat.name: seat for seat in original.seats}
    return [original_by_name.get(seat.name, seat) for seat in seats]


def _game_to_json(game: UntrackedGame) -> str:
    """Return a game as JSON, so that the device can store how it stood when the form opened.

    Save compares with that, to change only what the player changed. `_game_from_json` reads it
    back.
    """
    return json.dumps(asdict(game), default=str)


def _game_from_json(text: str) -> UntrackedGame:
    """Rebuild a game from the text of `_game_to_json`."""
    fields = json.loads(text)
    fields["seats"] = [Seat(**seat) for seat in fields["seats"]]
    fields["played_at"] = datetime.fromisoformat(fields["played_at"])
    return UntrackedGame(**fields)
