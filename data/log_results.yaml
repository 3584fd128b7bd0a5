# How home-made logs say who won. Each entry is words or signs between spaces; case does not count.

# A phrase counts only if, without its filler, it is one of these. A hyphen joins a phrase's words.
won: >-
  w win wins won winner winning victory victorious success successful succeeded cleared beat
  beat-game found-all found-all-agents
  победа победили выиграли выигрыш выиграл выиграла победил победила успех
  gewonnen sieg gagné victoire victoria ganado ganamos vinto
lost: >-
  l lose loses lost loss losing loser loose defeat defeated fail failed failure game-over
  game-won game-wins board-won board-wins assassin-won assassin-wins nobody-won no-one-won
  won-by-game won-by-assassin beaten-by-game lost-by-assassin defeated-by-assassin
  assassin assassins assassinated hit-assassin killed killed-by-assassin died dead
  timeout time-out out-time out-turns out-tokens ran-out ran-out-time ran-out-turns ran-out-tokens
  поражение проиграли проигрыш проиграл проиграла провал убийца убийцу
  verloren niederlage perdu défaite derrota perdido perdimos perso
filler: >-
  we us both team the a an it of our co op coop narrow narrowly close easy easily big great clean
  perfect epic total quick bad just barely finally again very sudden death mission point points
  cards мы оба легкая легко чистая снова опять разгромное wir haben knapp knapper knappe
# What follows one of these tells how, as in "Won on the last turn".
details: but in on with to at after но на в за с
# These turn a phrase round, as in "Almost won".
denials: not no never didnt did-not almost nearly не почти nicht fast
unfinished: >-
  not-finished didnt-finish did-not-finish unfinished incomplete abandoned aborted cancelled canceled interrupted dnf недоиграли прервана
  abgebrochen

# A whole cell.
everyone: us we both all team everyone everybody players humans мы все оба обе wir alle beide
the_keeper: me i myself я ich moi
nobody: nobody noone none neither никто niemand keiner
the_game: game thegame board theboard assassin theassassin игра spiel dasspiel
tie: tie tied draw drawn ничья unentschieden
ticks: ✓ ✔ ✅ ☑ √ 🏆 👍 ⭐ ★ * + v
crosses: ✗ - ✘ ❌ ✖ ☒ ☐ 👎 💀 ☠
# A cross on paper is a tick in one log and a loss in another.
either_way: x х ×
absent: dnp absent away out skip skipped нб n/a na
doubts: "? ?? ??? unknown n/a na #n/a tbd неизвестно"

# How the titles of well-known cooperative games begin. A log that names their winners leaves the
# winner empty for a loss.
cooperative_titles: [pandemic, hanabi, the crew, the mind, just one, forbidden, spirit island,
                     gloomhaven, frosthaven, arkham horror, eldritch horror, mysterium, sky team,
                     magic maze, so clover, marvel champions, horrified, flash point, zombicide,
                     robinson crusoe, sherlock holmes consulting, exit, unlock, пандемия, ханаби]
