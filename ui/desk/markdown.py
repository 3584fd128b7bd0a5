"""Showing users' text exactly as typed, in widgets that read Streamlit's Markdown."""

import re

# Streamlit turns these into emoji, icons, links and arrows even when they are escaped. Each
# alternative matches the start of one, after which an invisible character breaks it up.
_SHORTHAND_START = re.compile(
    r"""
      :(?=[\w+\-/]+:)                                # :smile: and :material/home:
    | :(?=//) | www(?=\.) | @(?=\w)                  # links and e-mail addresses
    | (?<!\S) (?: <(?=[-=]) | -(?=[->]) | [>~](?==) )  # <- <= -- -> >= ~= at the start of a word
    """,
    re.VERBOSE,
)
_WORD_JOINER = "\u2060"
_ASCII_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


def escape_markdown(text: object) -> str:
    """Return Markdown that shows the text just as it is, so that *Ann* keeps its stars."""
    # Streamlit gives meaning to some text that a backslash cannot escape. An invisible character
    # breaks that up.
    without_shorthands = _SHORTHAND_START.sub(rf"\g<0>{_WORD_JOINER}", str(text))
    return _ASCII_PUNCTUATION.sub(r"\\\g<0>", without_shorthands)


def bold(text: object) -> str:
    """Return Markdown that shows the text just as it is, in bold."""
    return f"**{escape_markdown(text)}**"
