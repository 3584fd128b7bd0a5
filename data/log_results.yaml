# How home-made logs say who won. Each entry is words or signs between spaces; case does not count.
# Words that only one game uses are in that game's own file, log_NAME.yaml.

result_words:
  # A phrase counts only if, without its filler, it is one of these. A hyphen joins a phrase's words.
  won: >-
    w win wins won winner winning victory victorious success successful succeeded cleared beat
    beat-game found-all
    победа победили выиграли выигрыш выиграл выиграла победил победила успех
    gewonnen sieg gagné victoire victoria ganado ganamos vinto
  lost: >-
    l lose loses lost loss losing loser loose defeat defeated fail failed failure game-over
    game-won game-wins board-won board-wins nobody-won no-one-won
    won-by-game beaten-by-game killed died dead
    timeout time-out out-time out-turns out-tokens ran-out ran-out-time ran-out-turns ran-out-tokens
    поражение проиграли проигрыш проиграл проиграла провал
    verloren niederlage perdu défaite derrota perdido perdimos perso
  # These add nothing to a phrase, as in "We narrowly won".
  filler: >-
    we us both team the a an it of our co op coop narrow narrowly close easy easily big great clean
    perfect epic total quick bad just barely finally again very point points
    cards мы оба легкая легко чистая снова опять разгромное wir haben knapp knapper knappe
  # What follows one of these tells how, as in "Won on the last turn".
  details: but in on with to at after но на в за с
  # These turn a phrase round, as in "Almost won".
  denials: not no never didnt did-not almost nearly не почти nicht fast
  # A game with one of these as its result is skipped.
  unfinished: >-
    not-finished didnt-finish did-not-finish unfinished incomplete abandoned aborted cancelled
    canceled interrupted dnf недоиграли прервана abgebrochen

  # Each of the groups below is matched against a whole cell.
  everyone: us we both all team everyone everybody players humans мы все оба обе wir alle beide
  me: me i myself я ich moi
  nobody: nobody noone none neither никто niemand keiner
  # A winner that is one of these means that the players lost.
  the_game: game thegame board theboard игра spiel dasspiel
  tie: tie tied draw drawn ничья unentschieden
  ticks: ✓ ✔ ✅ ☑ √ 🏆 👍 ⭐ ★ * + v
  crosses: ✗ - ✘ ❌ ✖ ☒ ☐ 👎 💀 ☠
  # An X marks a win in one log and a loss in another.
  ambiguous_crosses: x х ×
  absent: dnp absent away out skip skipped нб n/a na
  unknown: "? ?? ??? unknown n/a na #n/a tbd неизвестно"

# How the titles of well-known cooperative games begin. A log that names their winners leaves the
# winner empty for a loss.
cooperative_titles: [pandemic, hanabi, the crew, the mind, just one, forbidden, spirit island,
                     gloomhaven, frosthaven, arkham horror, eldritch horror, mysterium, sky team,
                     magic maze, so clover, marvel champions, horrified, flash point, zombicide,
                     robinson crusoe, sherlock holmes consulting, exit, unlock, пандемия, ханаби]
