from ui import layout, navigation
from ui.pad.component import pad

journal = navigation.journal_in_url()
wish = pad(journal.id)

match wish.get("to"):
    case "again":
        try:
            navigation.start_again(journal, wish.get("city", ""))
        except OSError as trouble:
            layout.leave_word(trouble, "error")
            layout.go("home")
    case "clue":
        layout.go("clue", game=journal.id, **{key: wish[key] for key in ["giver"] if key in wish})
    case "words" | "keys" | "story" | "rules" | "devices" | "campaign" as page:
        layout.go(page, game=journal.id)
    case "home" | "history" as page:
        layout.go(page)
