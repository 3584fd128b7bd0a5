"""The sentences that the client shows by itself, translated here since it has no catalogue.

They reach it with each frame. The client looks them up by key, and fills in their placeholders.
"""

from engine.text.catalogue import _, language, plural_forms


def _texts_for_no_answer(has_computer: bool) -> dict[str, str]:
    """Return the sentences that the browser's scripts show when a request gets no answer.

    The scripts look them up by these keys. "onceBack" is for a screen that could not be opened, and
    "noRuling" for the clue check. `has_computer` is False in the pocket, which has no server to
    blame.
    """
    if has_computer:
        return {
            "away": _("The server is out of reach."),
            "onceBack": _("That will open once the connection is back."),
            "noRuling": _("No ruling: the server is out of reach."),
        }
    return {
        "away": _("Tableside is not answering."),
        "onceBack": _("That cannot be opened just now."),
        "noRuling": _("No ruling: Tableside is not answering."),
    }


def for_saving_a_file() -> dict[str, str]:
    """Return what the browser tells the player after a tap that saves a file, by its outcome.

    No sentence claims that the file was saved, because a browser does not report whether it was.
    """
    return {
        "shared": _("The file was handed to the app that you chose."),
        "downloaded": _("Look for the file in this device’s downloads."),
        "declined": _("No file was saved."),
        "stuck": _("No file was saved: this home-screen app could not open the share sheet."),
    }


def for_the_client(has_computer: bool) -> dict[str, object]:
    """Return the sentences that the browser's scripts show by themselves, by the keys they use.

    The scripts cannot translate, so they are sent these with each frame, in the request's language.
    `has_computer` is False in the pocket.
    """
    return {
        "language": language(),
        **_texts_for_no_answer(has_computer),
        **for_saving_a_file(),
        "fileIsReady": _("The file is ready. Tap the button again to save it."),
        "noRulingUnpaired": _("No ruling: this device is no longer paired."),
        "unpaired": _("This device is no longer paired."),
        "willWait": _("Taps will wait."),
        "waiting": plural_forms("{taps} tap is waiting.", "{taps} taps are waiting."),
        "refused": _("“{name}” was not counted. {why}"),
        "bounce": _("That was a double tap, so it counted once."),
        "slid": _("That touch slid off its button, so it was not counted."),
        "rested": _("A finger that rests on a button is not counted. Tap it."),
        "cancelled": _("That touch was interrupted, so it was not counted."),
        "noKey": _("The key cannot be fetched just now."),
        "keepHolding": _("Keep your finger on the button to see the key."),
        "sleepOnApple": _(
            "This screen may go to sleep. To keep it awake, choose Settings → "
            "Display & Brightness → Auto-Lock → Never."
        ),
        "sleepElsewhere": _(
            "This screen may go to sleep. To keep it awake, choose the longest time in "
            "Settings → Display → Screen timeout."
        ),
    }
