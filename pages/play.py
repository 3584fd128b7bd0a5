from ui import frame, table
from ui.pad.component import pad

journal = table.journal_in_url()
wish = pad(journal.id)

match wish.get("to"):
    case "again":
        try:
            table.start_again(journal, wish.get("city", ""))
        except OSError as trouble:
            frame.leave_word(trouble, "error")
            frame.go("home")
    case "clue":
        frame.go("clue", game=journal.id, **{key: wish[key] for key in ["giver"] if key in wish})
    case "words" | "keys" | "story" | "rules" | "devices" | "campaign" as page:
        frame.go(page, game=journal.id)
    case "home" | "history" as page:
        frame.go(page)
