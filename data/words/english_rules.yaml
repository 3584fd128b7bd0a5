# How English words are built. Model-written from general knowledge of the language.
#
# Affixes are grouped by what their spelling alone proves. `strong` needs nothing more. `likely`
# gives a doubtful ruling, and `weak` none, unless WordNet ties the two words in meaning.

# Under each grade, the word classes of the base: noun, verb, adjective, adverb (r).
# `ial,ially>e,y` removes -ial or -ially and restores -e or -y. With nothing restored, the usual
# spelling changes apply: a dropped e, a doubled consonant, y to i.
suffixes:
  strong:
    nvar: ness less ful like hood ship dom ward wards wise proof esque most some fold
    a: ly ish ity ize ise ism ist bly>ble ically>ic bility>ble
    n: ish ism ist ize ise ical>ic ian>ia,y ically>y logist,logical,logic>logy
      graphic,grapher>graphy istic>ist,ism ist>ism ization,isation>ize
    v: able ment ation ication>y ator,ative,ation,atory>ate
  likely:
    v: er or ant ent ance ence al ure ive ion ee age ery ory ible ative atory ition
      sion,sive>d,de,t,se ssion,ssive>t,d,de ption,ptive>be,e ction,ctive>ce,e ution>ve,e
      ant,able,acy,ancy>ate
    n: ly y ie al ial ual ic ical ous ious eous ian an ary ery ry er eer ier ess ette let ling
      ify en ed ing ese ite ster aire atic oid arian iness ation ization ology
      ic,ical,ist,ize,ise,al,ous,ism,ify,er>y cy>t,te tial>ce cial>ce al,ar,ic,ous>a,um,us,on
      ular>le tic>sis,sy,sm an,c>a ician>ic,ics ic>ia,ism,ics
    a: en ify ty ety th ce>t cy>t,te osity>ous ity>ous,ious or>id
  weak:
    nva: a o i e y er or ar ee ie et ey le el en on in ine ile ish ic ics id it ite ate age al
      an ian ant ent ance ence ancy ency ary ory ery ry ure ture ature ion tion ition ation ive
      itive ative ous itious ity ty ice ise ize ist ism ium um us ia th t ment ade ard eur ess
      ress ix acy cy ee ette ule ular ual ial ful ly ling let kin ock ster itude tude itarian
      ify ific ology ologist ette eria o oso naut ing ed
      ive,or,ory,ous,al,ure,ic,ant,ent>ion ion,ive,or>e ress,rix>er,or ral,ric,rous,ry,rance>er
      al,ist,ic,ous,ity,ive,ize,ate,ation,ant,ent,ure,or,ar,ary,ian,ine,ial,ify>y,a,o,us,um,ia,is,ic,ate,ous,al
      ant,ent>ance,ence ice>t istic>e,y,ism itarian>ity ulent cracy,crat,cratic osis>otic ee>ate

prefixes:
  strong: un non anti over under out super semi multi mega micro mini hyper ultra counter cyber
    pseudo mis
  likely: re dis pre fore sub inter post auto trans mid
  weak: in im il ir de en em be co ex bi tri pro con com per up a ab ad para poly mono uni

# British spellings, as patterns for the American. Both must be words, or the British one unknown.
spellings:
  "(?<=[a-z]{3})our": or
  "(?<=...)is(e|ing|ation)": iz\1
  "ys(e|ing)": yz\1
  "(?<=[a-z][a-z][btg])re(s?)$": er\1
  "(?<=[a-z][a-z][fct])ence": ense
  "(?<=...)ogue": og
  "(?<=[a-z]{2})[ao]e(?=[a-z]{3})": e
  "(?<=[a-z]{3}[ea])ll(?=ed|ing|er|or|ous)": l

# Words that WordNet leaves out.
small_words: >-
  the and or but nor of to for from with without within into onto upon at by if than that this
  these those then when where which who whom whose what why how i me my you your he him his she her
  it its we us our they them their myself yourself himself herself itself ourselves themselves
  am is are was were been shall should would could because although unless until since whether
  against among amongst during toward towards via per versus else anyone anything everyone
  everything everybody anybody something dont cant wont cannot

# Parts of compounds that are too short, or not words on their own.
short_parts: up go ox ax
combining: >-
  cyber bio geo eco tele techno astro aero hydro electro photo psycho neuro thermo robo micro mega
  aqua phobia mania ology graph gram scope phone sphere naut

# Letters that are never a part of a compound, though WordNet may list them.
never_parts: >-
  ing ion ate ent ess est ist ism ity ive ous ers ies ted sed ded ned res ses tes les des ial ian
  ary ory ery ure ance ably ness ment tion ling ting ating ated ise ize ish ite ine ile tic ter der
  ler ber per con com pro pre dis mis sub non ful ain ade rial aire logy ming med ionate orate sur
  inst comp duce ency ancy gage ana ani ara ira ola ita ica ali ami ati ern ens ons ins ans ors als
  ions ates tor lis sis lin min sion ence tive tics lity nity the are her his its and for but nor
  was who our you she him than with

# Words that at the end of a longer word are nearly always an ending or an accident. They count
# only where WordNet bears them out.
accidental_endings: >-
  ant ants led red age ages able ally less ring ding ping ice ties ale tin sin din ton don lit nit
  rat rate ration cent gent tent rant lion late sing dent tory fully king

# Words that only look built: none of their splits counts. If one half is real, as the deer of
# reindeer is, `families` ties the word to that half.
whole: >-
  carpet season legend parrot mandate capsize hatred pumpkin early only ugly holy belly
  business witness harness corner mother brother father number hammer summer manner matter
  morning evening ceiling during string spring sterling herring pudding about after area better
  butter letter bitter batter litter gutter mutter latter ladder copper supper pepper rubber tower
  liver river flower shower power center enter master monster minister sister winter whisker beaker
  forest earnest honest modest interest person human happen total certain model army
  september october november december committee material google surface mountain thousand platform
  prize panel turkey error manchester lieutenant summary bother confirm instant invest relax
  trigger polish cargo barrier tackle tier tender cartoon fairy bucket testament compact tablet
  orbit lottery bargain fountain massacre bully teddy dentist gasoline absorb carpenter constable
  buffer stubborn deliberate coward pentagon sophomore ruthless mushroom sibling weary fetish
  cartridge mummy discrete plaintiff buffet sewage sewer prosecute seminary parasite hamburger
  ketchup facade muster mustache hinder vanish caterpillar chatter rampage rampant dinner cocoa
  cocaine message massage budget target pattern tattoo gossip carrot puppet mattress pigeon
  dungeon menace marrow barrow sparrow mayhem betray scarlet hamlet kitten burden margin canvas
  camera campus patriot tornado mango tango bingo pagan crater badger ledger wager gravy pollen
  siren hideous cashier tailor linen ruby honey tiny silly jelly tally rally folly lily holly
  party city many story ready county country policy navy fury pony irony brandy candy daisy
  career mission passion portion notion fashion cushion million billion onion lion union
  current parent moment comment cement element garment pigment talent accident patient
  final legal metal medal pedal rival moral mineral several animal capital canal coral
  listen heaven garden kitchen chicken raven token dozen omen mitten
  coal goal seal real deal meal cover over paper proper temper timber finger ginger anger danger
  hunger tiger wander wonder thunder under order border murder shoulder soldier spider slender
  bullet ballet wallet pullet mallet fillet pallet planet market basket rocket socket pocket jacket
  ticket cricket blanket helmet comet bonnet hornet magnet carnation donkey monkey hockey jockey
  restore restrain restaurant reveal repeat repair retail report require remain remember
  bandit organize determine disclose outrage alphabet napoleon surveillance bracelet
  improve impact decline dismiss discuss disaster display distress mistress mister island
  reindeer listless parson cockroach penthouse shamefaced titmouse gooseberry hangnail causeway
  greyhound polecat headlong nickname piggyback napkin lapwing

# Kin that no affix rule reaches. The first word is the base.
families: >-
  live/life/alive/lively die/dead/death/deadly bear/birth/born blood/bleed food/feed full/fill
  gold/gild/gilt heal/health hot/heat high/height long/length strong/strength broad/breadth
  deep/depth wide/width young/youth true/truth/troth weigh/weight fly/flight see/sight give/gift
  thief/theft/thieve sing/song sit/seat/sat speak/speech sell/sale tell/tale lose/loss/lost
  choose/choice prove/proof believe/belief shoot/shot think/thought know/knowledge proud/pride
  wise/wisdom free/freedom hate/hatred laugh/laughter grow/growth steal/stealth
  warm/warmth slow/sloth draw/drawer bind/bond/bundle break/breach/broken drink/drunk/drunken
  freeze/frost/frozen glass/glaze grass/graze bath/bathe breath/breathe cloth/clothe/clothes/clad
  half/halve shelf/shelve grief/grieve safe/save/safety/savior/saviour strike/stroke wake/awake
  ride/rider rise/arise/raise fire/fiery wind/windy space/spatial night/tonight/nightmare
  sun/sunday day/daily/today/holiday two/twice/twelve/twenty/twin three/third/thrice/thirteen/thirty
  four/fourth/fourteen/forty five/fifth/fifteen/fifty six/sixth/sixteen/sixty
  seven/seventh/seventeen/seventy eight/eighth/eighteen/eighty nine/ninth/nineteen/ninety
  ten/tenth one/once north/northern south/southern east/eastern west/western
  empire/emperor/empress/imperial king/kingdom prince/princess duke/duchess/duchy/ducal
  master/mistress/mastery hero/heroine god/goddess/godly witch/witcher/bewitch
  mafia/mafioso magic/mage/magician/magus crime/criminal/incriminate poem/poet/poetry
  machine/machinery/mechanic/mechanism/mechanical people/populate/population/popular
  science/scientist/scientific horror/horrible/horrify/horrid/horrific
  terror/terrible/terrify/terrific destroy/destruction/destructive/destruct
  receive/receipt/reception/recipient deceive/deceit/deception conceive/concept/conception
  perceive/perception describe/description example/exemplary/exemplify
  explain/explanation maintain/maintenance pronounce/pronunciation repeat/repetition/repetitive
  reveal/revelation appear/apparent/apparition clear/clarity/clarify vain/vanity brief/brevity
  grave/gravity/gravitate peace/pacify/pacifist/pacifism flower/floral/flora/florist nose/nasal/nostril
  money/monetary title/titular table/tabular/tabulate/tablet circle/circular/circulate
  angle/angular/triangle/rectangle single/singular muscle/muscular miracle/miraculous
  joy/enjoy/rejoice peril/imperil sheep/shepherd cat/kitten/kitty wolf/werewolf
  law/lawyer/lawful war/warrior/warfare city/citizen civil/civilian/civilization
  france/french spain/spanish/spaniard england/english britain/british/briton china/chinese
  greece/greek ireland/irish scotland/scottish/scot/scots wales/welsh denmark/danish/dane
  sweden/swedish/swede poland/polish norway/norwegian italy/italian rome/roman egypt/egyptian
  mars/martian conquer/conquest/conqueror vision/visible/visual/visionary invade/invasion/invader
  solve/solution/soluble/solvent move/motion/movie/movement/motive voice/vocal fame/famous/infamous
  giant/gigantic dragon/draconic pirate/piracy apocalypse/apocalyptic chaos/chaotic
  myth/mythic/mythology/mythical mystery/mysterious/mystic/mystify avenge/revenge/vengeance/vengeful
  colony/colonial/colonist/colonize knee/kneel hand/handle/handy shade/shadow just/justice/justify
  hungry/hunger angry/anger busy/business poor/poverty/impoverish please/pleasure/pleasant
  memory/memorial/memorize/memorable/memoir/remember type/typical/typist winter/wintry
  gray/grey tire/tyre mold/mould plow/plough check/cheque jail/gaol draft/draught disk/disc
  skeptic/sceptic aluminum/aluminium mustache/moustache pajamas/pyjamas program/programme
  airplane/aeroplane jewelry/jewellery ax/axe cozy/cosy curb/kerb donut/doughnut sulfur/sulphur
  practice/practise/practical maneuver/manoeuvre whiskey/whisky artifact/artefact mom/mum
  judgment/judgement
  some/someone/somebody/something/somewhere/somehow/somewhat/sometimes
  any/anyone/anybody/anything/anywhere/anyway/anyhow every/everyone/everybody/everything/everywhere
  thing/something/anything/everything/nothing body/somebody/anybody/everybody/nobody
  one/someone/anyone/everyone where/somewhere/anywhere/everywhere/nowhere/wherever
  ever/forever/never/whatever/whenever/wherever/whoever/however near/nearby with/within/without
  out/without in/within/into/inner self/myself/yourself/himself/herself/itself/selves/selfie
  arm/army dine/dinner err/error bar/barrier dental/dentist gas/gasoline lot/lottery
  light/lightning/lit part/partner/partial/particle grand/grandma/grandpa clean/cleanse
  divide/dividend/division/divisive soon/sooner message/messenger passage/passenger
  surgeon/surgery/surgical mount/mountain spine/spinal stable/stability/stabilize
  compete/competition/competitive tragic/tragedy comic/comedy/comedian
  finish/final/finite mind/mental number/numeral/numerous/numeric origin/original
  analysis/analyze/analyst/analytic nation/national/international nature/natural
  temporary/temporal/contemporary strategy/strategic/stratagem labor/laboratory
  equal/equate/equation/equity/equivalent secret/secrecy sign/signature/signal
  ship/spaceship/starship/warship/airship/battleship/flagship/steamship/gunship
  able/ability vary/variety respond/response succeed/success anxious/anxiety
  sense/nonsense knowledge/knowledgeable publish/publisher/publication defend/defense/defence
  relieve/relief tyrant/tyranny hypocrite/hypocrisy/hypocritical catastrophe/catastrophic
  fraud/fraudulent behave/behavior/behaviour horizon/horizontal misery/miserable applaud/applause
  merchant/merchandise nominate/nominee/nomination optimum/optimal/optimize neglect/negligent/negligible
  credit/credible/credibility simple/simplistic practice/practitioner total/totalitarian
  liberty/libertarian/liberate/liberal cinema/cinematography bureau/bureaucrat/bureaucracy
  literate/literacy/literary/literature broad/abroad art/artisan squad/squadron
  secretary/secretariat client/clientele scholar/scholastic sole/solitary/solitude
  cosmos/cosmic/cosmonaut psychic/psychosis/psycho twenty/twentieth vigil/vigilant/vigilante
  mania/maniac/manic chlorine/chloride pervert/perverse
  hunt/huntress assassin/assassinate vampire/vampiric sorcery/sorcerer/sorceress
  deer/reindeer roach/cockroach house/penthouse shame/shamefaced tit/titmouse berry/gooseberry
  nail/hangnail way/causeway hound/greyhound cat/polecat head/headlong name/nickname back/piggyback

# Forms of one word that WordNet's exception lists leave out.
forms: >-
  person/people woman/women die/dice i/me/my/myself you/your/yours/yourself he/him/his/himself
  she/her/hers/herself we/us/our/ours/ourselves they/them/their/theirs/themselves it/its/itself
  this/these that/those who/whom/whose a/an can/could/cannot/cant will/would/wont shall/should
  do/does/dont
