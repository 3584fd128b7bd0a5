"""Duet's Start card, and how a game of it begins: as a single game, or as a campaign's mission."""

from collections.abc import Sequence
from pathlib import Path

from engine.duet import Game, Key, missions
from engine.duet.key import new_code
from engine.errors import IllegalMove
from engine.play.journal import Abandon, Journal
from engine.storage import disk
from engine.text.catalogue import _
from engine.who_plays import duet_campaign

from ...game_screens import SetUp, TemplateValues
from ...protocol import Host, Tap, address, not_understood
from ...setup import starting
from ...setup.draft import SetUpDraft

# The values of the option "tokens": the standard game, then the easier ones.
_TOKEN_CHOICES = ("9", "10", "11")
# With this value, the options "turns" and "mistakes" are typed instead.
_OTHER_TOKENS = "other"
_DEFAULT_TYPED_NUMBERS = {"turns": "9", "mistakes": "5"}


def new_game(draft: SetUpDraft, mission: missions.Mission | None = None) -> Game:
    """Make a game for the seated players, with a mission's tokens or else those in the options."""
    if mission:
        turns: int = mission.turns
        mistakes: int | None = mission.mistakes
    else:
        turns, mistakes = _chosen_turns_and_mistakes(draft)
    key = None
    if draft.options.get("referee"):  # The app deals the key, from a typed code or a random one.
        key = Key.deal(draft.one_off.get("key_code", "").strip() or new_code())
    two_clues = bool(draft.options.get("two_clues"))
    return Game.new(draft.two_sides(), turns, mistakes, two_clues=two_clues, key=key)


def _chosen_turns_and_mistakes(draft: SetUpDraft) -> tuple[int, int | None]:
    """Return the turns and the mistakes that the Start card's options allow a game of Duet.

    The option "tokens" is a number of turns, and then mistakes are None: one is allowed on every
    turn. Or it is "other", and both numbers are typed.
    """
    tokens = draft.options.get("tokens", _TOKEN_CHOICES[0])
    if tokens != _OTHER_TOKENS:
        return int(tokens), None
    typed = _DEFAULT_TYPED_NUMBERS | draft.options
    try:
        return int(typed["turns"]), int(typed["mistakes"])
    except ValueError:
        raise IllegalMove(_("Turns and mistakes must both be whole numbers.")) from None


def _summarise(draft: SetUpDraft) -> list[str]:
    """Return the phrases on Duet's Start card: its turns and variants, or what stops it."""
    try:
        game = new_game(draft)
    except IllegalMove:
        if len(draft.seated) < 2:
            return [_("For 2 players or teams")]
        return [_("Check the options")]
    return [describe_tokens(game.turns, game.mistakes), *variant_labels(draft)]


def describe_tokens(turns: int, mistakes: int) -> str:
    """Describe a Duet's limits for its Start card or the result form, such as "9 turns".

    The mistakes allowed are named too, but only if they are fewer than the turns.
    """
    if turns == mistakes:
        return missions.format_turns(turns)
    return missions.format_turns_and_mistakes(turns, mistakes)


def variant_labels(draft: SetUpDraft) -> list[str]:
    """Name the variants that are switched on, for Duet's Start card and its map to show."""
    labels = {"two_clues": _("Two clues in a row"), "referee": _("Tableside deals the key")}
    return [label for option, label in labels.items() if draft.options.get(option)]


def _card_values(home: Path, running_games: Sequence[Journal], draft: SetUpDraft) -> TemplateValues:
    """Return the values for Duet's templates on its Start card.

    They are the campaign that the card offers to continue, and the choices of tokens under Options.
    """
    return {
        "campaign": duet_campaign.choose_for_start_card(
            draft.seated, duet_campaign.load_campaigns(home, running_games)
        ),
        "token_choices": _TOKEN_CHOICES,
        "other_tokens": _OTHER_TOKENS,
        "default_numbers": _DEFAULT_TYPED_NUMBERS,
    }


def game_after(finished: Journal, tap: Tap) -> tuple[Game, str]:
    """Return the game that Play again begins, and its mission's city, or "" if it has none.

    It has the same sides and variants, and a new key. If the tap names a city, it is that mission.
    """
    game = finished.game
    assert isinstance(game, Game)
    next_mission = missions.MISSIONS.get(str(tap.get("city")))
    limits = next_mission or game  # Either has `turns` and `mistakes`.
    key = Key.deal(new_code()) if game.key else None
    next_game = Game.new(
        game.sides, limits.turns, limits.mistakes, two_clues=game.two_clues, key=key
    )
    city = next_mission.city if next_mission else finished.mission
    return next_game, city


def _play_again(host: Host, finished: Journal, tap: Tap) -> str:
    """Start the game after a finished one, in the same campaign if any, and return its address."""
    game, city = game_after(finished, tap)
    if city:
        return _start_or_resume_mission(host, game, city, finished.founders, finished.id)
    return starting.start_after(host, game, finished)


def _continue_campaign(host: Host, draft: SetUpDraft, campaign_id: str) -> str:
    """Start a campaign's next city from Duet's Start card, and return the game's address.

    The seated players play it, unless they are too few or none of them began the campaign. Then the
    players of its latest game do.
    """
    running_games, _troubles = host.journals.settle_and_list_running()
    for candidate in duet_campaign.load_campaigns(host.home, running_games):
        if candidate.id == campaign_id and candidate.next_city:
            is_a_founder_seated = bool(duet_campaign.suggest_for_players(draft.seated, [candidate]))
            if len(draft.seated) < 2 or not is_a_founder_seated:
                draft.seat_sides(candidate.sides)
            return start_mission(host, draft, candidate.next_city, candidate.founders)
    raise not_understood()


def start_mission(host: Host, draft: SetUpDraft, city: str, founders: Sequence[str]) -> str:
    """Start a city's mission for the seated players, and return the game's address.

    It counts for the campaign that `founders` began, whoever is seated.
    """
    game = new_game(draft, missions.MISSIONS[city])
    return _start_or_resume_mission(host, game, city, founders, draft.visit_id)


def _start_or_resume_mission(
    host: Host, game: Game, city: str, founders: Sequence[str], origin_id: str
) -> str:
    """Return the address of a campaign's unfinished game in this city, or else start `game` there.

    The campaign is the one that `founders` began. An unfinished game that was only set up, for
    other players, is abandoned. `origin_id` is the visit to a set-up screen, or the finished game,
    that the request came from; by it, a request that arrives twice starts one game.
    """
    journals = host.journals
    with disk.locked(host.home):
        running_games, _troubles = journals.settle_and_list_running()
        campaigns = duet_campaign.load_campaigns(host.home, running_games)
        their_campaign = duet_campaign.find_by_founders(founders, campaigns)
        for unfinished in their_campaign.under_way:
            if unfinished.mission != city:
                continue
            if would_resume(unfinished, game.players):
                return address("play", game=unfinished.id)
            journals.play(unfinished.id, Abandon())
        # A game that stores no founders counts for its own players' campaign. So a game that begins
        # their campaign stores none, and a name that is corrected in it is corrected there too.
        has_campaign_begun = bool(their_campaign.sides)  # The sides of its latest game, if any.
        begins_own_campaign = not has_campaign_begun and set(founders) == set(game.players)
        founders_to_store = () if begins_own_campaign else founders
        request_id = starting.start_request_id(origin_id, game, city, founders)
        journal = journals.start(game, city, request_id, founders_to_store)
    return address("play", game=journal.id)


def would_resume(unfinished: Journal, players: Sequence[str]) -> bool:
    """Whether Start on a city should reopen its unfinished game, now that `players` are seated.

    It should if that game has a move, or has these same players. Otherwise Start abandons it and
    begins a new one, and the map does not mark the city as under way.
    """
    return bool(unfinished.entries) or set(unfinished.game.players) == set(players)


SET_UP: SetUp[Game] = SetUp(
    new_game=new_game,
    summarise=_summarise,
    play_again=_play_again,
    seated_sides=SetUpDraft.two_sides,
    present_sides=lambda game: [list(side) for side in game.sides],
    has_options=True,
    card_values=_card_values,
    other_starts={"go-on": _continue_campaign},
    styles=("games/duet/card_row.css",),
)
