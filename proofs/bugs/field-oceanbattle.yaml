format: 1
bugs:
- id: ready-flag-outlives-peer
  what: The peer's Ready is forgotten only when a battle starts, so if the peer gets ready and restarts while you are still placing, in the next duel your Ready skips STAND BY and starts a battle against an empty sea.
  kind: state left over
  requirement: PLACE-10
  edits:
  - file: oceanbattle/ob_placing.c
    old: '    console->placing = (ObPlacing){0};'
    new: '    console->placing = (ObPlacing){.they_are_ready = console->placing.they_are_ready};'
  - file: oceanbattle/ob_play.c
    old: '    ob_open(console, OB_SCREEN_BATTLE);'
    new: "    console->placing.they_are_ready = false;\n    ob_open(console, OB_SCREEN_BATTLE);"
- id: former-guest-goes-second-in-solo
  what: A console that was guest in its last duel keeps its second place in the firing order, so after Back to Title its next solo game opens with the computer's shot.
  kind: state left over
  requirement: FIRE-1
  edits:
  - file: oceanbattle/ob_console.h
    old: '    bool drawn_as_lost;'
    new: "    bool drawn_as_lost;\n    bool fires_second;"
  - file: oceanbattle/ob_placing.c
    old: '    ob_open(console, OB_SCREEN_METHOD);'
    new: "    if (!ob_is_solo(console))\n        console->fires_second = !ob_is_host(console);\n    ob_open(console, OB_SCREEN_METHOD);"
  - file: oceanbattle/ob_play.c
    old: 'ob_is_host(console) ? OB_US : OB_THEM;'
    new: 'console->fires_second ? OB_THEM : OB_US;'
- id: search-area-of-first-board
  what: The computer's search area is set by the first solo game after power-on, so after a small board, Back to Title and a larger one it searches only the old top-left square until that is used up.
  kind: state left over
  requirement: SOLO-2
  edits:
  - file: oceanbattle/ob_computer.h
    old: '    ObRandom random;'
    new: "    ObRandom random;\n    int search_size;"
  - file: oceanbattle/ob_computer.c
    old: '    computer->accounted_for = (ObSelection){0};'
    new: "    computer->accounted_for = (ObSelection){0};\n    if (!computer->search_size)\n        computer->search_size = rules->board->size;"
  - file: oceanbattle/ob_computer.c
    old: typedef enum { ANYWHERE,
    new: typedef enum { LAST_RESORT, ANYWHERE,
  - file: oceanbattle/ob_computer.c
    old: '    Promise best_promise = ANYWHERE;'
    new: '    Promise best_promise = LAST_RESORT;'
  - file: oceanbattle/ob_computer.c
    old: '        if (promise > best_promise) {'
    new: "        if (promise == ANYWHERE && (ob_row(cell) >= computer->search_size || ob_column(cell) >= computer->search_size))\n            promise = LAST_RESORT;\n        if (promise > best_promise) {"
- id: clip-length-signed-16
  what: A clip's length passes through a signed 16-bit variable, so a clip of 33 to 65 s reads as missing and its animation is cut to the 400 ms quiet beat.
  kind: long and short times
  requirement: SOUND-3
  edits:
  - file: oceanbattle/ob_play.c
    old: "    if (keeps_time(console))\n        start_timer(console, console->volume ? hal_clip_length(clip) : OB_QUIET_BEAT_MS);"
    new: "    int16_t length = (int16_t)hal_clip_length(clip);\n    if (keeps_time(console))\n        start_timer(console, console->volume && length > 0 ? (uint32_t)length : OB_QUIET_BEAT_MS);"
- id: tiny-clip-taken-for-missing
  what: Whether a clip exists is judged by its count of whole 128 ms audio blocks, so with a clip shorter than that installed the animation runs 400 ms, well past the sound.
  kind: long and short times
  requirement: SOUND-1
  edits:
  - file: oceanbattle/ob_play.c
    old: 'console->volume ? hal_clip_length(clip) : OB_QUIET_BEAT_MS'
    new: 'console->volume && hal_clip_length(clip) / 128 ? hal_clip_length(clip) : OB_QUIET_BEAT_MS'
- id: aim-deadline-tick-wrap
  what: The aim's deadline is a 16-bit count of 10 ms ticks compared without regard to wrap, so a cell armed in the 5 s before 10 min 55.36 s of uptime (or a multiple) fades at once.
  kind: long and short times
  requirement: FIRE-5
  edits:
  - file: oceanbattle/ob_play.c
    old: '        start_timer(console, OB_AIM_MS);'
    new: "        uint16_t tick = (uint16_t)(hal_now() / 10), deadline = (uint16_t)(tick + OB_AIM_MS / 10);\n        start_timer(console, deadline > tick ? (deadline - tick) * 10u : 10u);"
- id: silence-counted-in-16-bits
  what: The length of a silence is held in 16 bits, so 65.5 s into a link outage LINK LOST vanishes for 3 s and keys are taken again.
  kind: long and short times
  requirement: LINK-2
  edits:
  - file: oceanbattle/ob_link.c
    old: return hal_now() - link->heard_at >= OB_LINK_LOST_MS;
    new: return (uint16_t)(hal_now() - link->heard_at) >= OB_LINK_LOST_MS;
  - file: oceanbattle/ob_link.c
    old: 'minds_silence ? link->heard_at + OB_LINK_LOST_MS : HAL_NEVER'
    new: 'minds_silence ? hal_now() + OB_LINK_LOST_MS - (uint16_t)(hal_now() - link->heard_at) : HAL_NEVER'
- id: stuck-key-recovery-fires
  what: Stuck-key recovery takes the release of a grid key held 2.5 s or more for a fresh press, so one long press arms a cell and fires it on letting go.
  kind: long and short times
  requirement: FIRE-2
  edits:
  - file: oceanbattle/ob_console.h
    old: '    bool drawn_as_lost;'
    new: "    bool drawn_as_lost;\n    unsigned held_key;\n    HalTime held_since;\n    bool holding;"
  - file: oceanbattle/ob_console.c
    old: '    debounce_scan(&console->keys, hal_keys(), hal_now());'
    new: "    debounce_scan(&console->keys, hal_keys(), hal_now());\n    if (console->holding && !hal_keys_has(&console->keys.closed, console->held_key)) {\n        console->holding = false;\n        if (hal_now() - console->held_since >= 2500 && takes_input(console)) {\n            press_cell(console, console->held_key);\n            console->needs_drawing = true;\n        }\n    }"
  - file: oceanbattle/ob_console.c
    old: '        if (key == OB_DIAL_KEY)'
    new: "        console->holding = key != OB_DIAL_KEY;\n        console->held_key = (unsigned)key;\n        console->held_since = hal_now();\n        if (key == OB_DIAL_KEY)"
- id: spun-dial-passes-top-volume
  what: Dial acceleration adds its extra step after the clamp, so spinning twelve or more quick clockwise detents on the title screen sets VOLUME 11.
  kind: long and short times
  requirement: START-8
  edits:
  - file: oceanbattle/ob_console.h
    old: '    bool drawn_as_lost;'
    new: "    bool drawn_as_lost;\n    HalTime turned_at;\n    unsigned spin;"
  - file: oceanbattle/ob_menus.c
    old: void ob_title_turn(ObConsole *console, int detent) { console->volume = turned(console->volume, detent, OB_LOUDEST); }
    new: "void ob_title_turn(ObConsole *console, int detent)\n{\n    console->spin = detent > 0 && hal_now() - console->turned_at < 30 ? console->spin + 1 : 1;\n    console->turned_at = hal_now();\n    console->volume = turned(console->volume, detent, OB_LOUDEST);\n    if (console->spin >= 12)\n        console->volume++;\n}"
- id: first-press-after-doze-lost
  what: After five minutes without a key in battle the keypad dozes with no sign of it, and the next press only wakes it and arms nothing.
  kind: long and short times
  requirement: FIRE-2
  edits:
  - file: oceanbattle/ob_console.h
    old: '    bool drawn_as_lost;'
    new: "    bool drawn_as_lost;\n    HalTime pressed_at;"
  - file: oceanbattle/ob_console.c
    old: "        if (!takes_input(console))\n            continue;"
    new: "        bool dozing = console->screen == OB_SCREEN_BATTLE && hal_now() - console->pressed_at >= 300000;\n        console->pressed_at = hal_now();\n        if (dozing || !takes_input(console))\n            continue;"
- id: aim-news-shed-in-outage
  what: Aim news is not queued while the link is lost, so an aim that fades during an outage still flashes on the defender's grid after the link returns.
  kind: long and short times
  requirement: LINK-2
  edits:
  - file: oceanbattle/ob_link.c
    old: "    if (!backlog(link))\n        link->waiting_since"
    new: "    if (kind == OB_NEWS_AIM && is_silent(link))\n        return;\n    if (!backlog(link))\n        link->waiting_since"
- id: press-in-tail-of-result-kept
  what: A press in the last 100 ms of a result beat is kept, and arms its cell when your turn comes straight after (against the computer, or with Fire Again).
  kind: input at the edge of a timer
  requirement: FIRE-10
  edits:
  - file: oceanbattle/ob_console.h
    old: '    bool drawn_as_lost;'
    new: "    bool drawn_as_lost;\n    unsigned early_press; /* a cell + 1 */"
  - file: oceanbattle/ob_play.c
    old: "    if (!is_ours_to_call(battle))\n        return;"
    new: "    if (battle->phase == OB_RESULT && console->timer - hal_now() <= 100)\n        console->early_press = cell + 1;\n    if (!is_ours_to_call(battle))\n        return;"
  - file: oceanbattle/ob_play.c
    old: "    ob_battle_end_beat(&console->battle);\n    carry_on(console);"
    new: "    ob_battle_end_beat(&console->battle);\n    carry_on(console);\n    unsigned early = console->early_press;\n    console->early_press = 0;\n    if (early && console->battle.shooter == OB_US && ob_battle_may_call(&console->battle, early - 1))\n        aim(console, early - 1);"
- id: last-moment-shot-cuts-launch
  what: An aim's expiry that is within 150 ms is not cancelled by the second press, so a shot fired just before the aim fades has its launch sound and blink ended by that expiry.
  kind: input at the edge of a timer
  requirement: SOUND-1
  edits:
  - file: oceanbattle/ob_play.c
    old: "    ob_battle_call(&console->battle, cell);\n    carry_on(console);"
    new: "    HalTime pending = console->timer;\n    ob_battle_call(&console->battle, cell);\n    carry_on(console);\n    if (console->battle.shooter == OB_US && pending - hal_now() <= 150)\n        console->timer = pending;"
- id: crossed-ready-stalls
  what: The peer's Ready starts the battle only if our own has been acknowledged, so when both players choose Ready at once and the frames cross, both stay on STAND BY for good.
  kind: extremes and two things at once
  requirement: PLACE-10
  edits:
  - file: oceanbattle/ob_placing.c
    old: '        if (console->screen == OB_SCREEN_STAND_BY)'
    new: '        if (console->screen == OB_SCREEN_STAND_BY && console->link.acknowledged == console->link.queued)'
- id: streak-nibble-overflows
  what: Fire Again hangs on a 4-bit count of the hit streak, so the sixteenth hit in a row (10 or 12 board) passes the turn.
  kind: extremes and two things at once
  requirement: RULE-1
  edits:
  - file: oceanbattle/ob_battle.h
    old: '    ObOutcome outcome;'
    new: "    ObOutcome outcome;\n    unsigned streak : 4;"
  - file: oceanbattle/ob_battle.c
    old: '        bool again = ob_rule(&battle->rules, OB_FIRE_AGAIN) && battle->outcome != OB_MISS;'
    new: "        battle->streak = battle->outcome != OB_MISS ? (battle->streak + 1u) & 15u : 0u;\n        bool again = ob_rule(&battle->rules, OB_FIRE_AGAIN) && battle->streak;"
- id: cornered-computer-rerolls
  what: Once the computer is down to its last ship and has fired at 15 cells, it draws again, up to twice, whenever its choice would miss.
  kind: computer cheats late
  requirement: SOLO-3
  edits:
  - file: oceanbattle/ob_play.c
    old: '    aim(console, ob_computer_choose(&console->computer, &battle->rules, &battle->sides[OB_THEM].chart, &allowed));'
    new: "    const ObChart *chart = &battle->sides[OB_THEM].chart;\n    unsigned fired = 0;\n    for (unsigned cell = 0; cell < OB_CELLS; cell++)\n        fired += chart->marks[cell] != OB_OPEN;\n    unsigned draws = battle->sides[OB_THEM].afloat == 1 && fired >= 15 ? 3 : 1, choice;\n    do\n        choice = ob_computer_choose(&console->computer, &battle->rules, chart, &allowed);\n    while (--draws && choice != OB_NO_CELL && !ob_fleet_covers(&battle->sides[OB_US].fleet, choice));\n    aim(console, choice);"
- id: search-list-holds-a-hundred
  what: The computer's list of candidates still has the classic board's 100 places, so on 12 x 12 its search never touches row L in its first 32 or so shots, nor row K in the first 20.
  kind: bias in layouts or the search
  requirement: SOLO-2
  edits:
  - file: oceanbattle/ob_computer.c
    old: '    uint8_t best[OB_CELLS];'
    new: '    uint8_t best[10 * 10];'
  - file: oceanbattle/ob_computer.c
    old: '        if (promise == best_promise)'
    new: '        if (promise == best_promise && count < sizeof best)'
- id: computer-fleet-never-moves
  what: The computer lays out its fleet from a copy of its power-on generator, so after New Game its ships lie exactly where they lay before.
  kind: bias in layouts or the search
  requirement: END-4
  edits:
  - file: oceanbattle/ob_computer.h
    old: '    ObSelection accounted_for;'
    new: "    ObRandom layouts;\n    ObSelection accounted_for;"
  - file: oceanbattle/ob_console.c
    old: '    console->volume = OB_FIRST_VOLUME;'
    new: "    console->computer.layouts = console->computer.random;\n    console->volume = OB_FIRST_VOLUME;"
  - file: oceanbattle/ob_computer.c
    old: '    ob_fleet_shuffle(fleet, rules, &computer->random);'
    new: "    ObRandom layouts = computer->layouts;\n    ob_fleet_shuffle(fleet, rules, &layouts);\n    computer->random.counter += layouts.counter - computer->layouts.counter;"
- id: refusal-colour-betrays-wreck
  what: The ALREADY FIRED flash is red on a sunk ship's cell and orange elsewhere even with Announce off, so pressing an old hit tells whether its ship has sunk.
  kind: secret leaks through an error path
  requirement: RULE-7
  edits:
  - file: oceanbattle/ob_lights.c
    old: "    if (console->refused != OB_NO_CELL)\n        grid[console->refused] = OB_LOOK_REFUSED;"
    new: "    if (console->refused != OB_NO_CELL) {\n        const ObSide *enemy = &battle->sides[OB_THEM];\n        bool wreck = ob_fleet_covers(&enemy->fleet, console->refused) && enemy->sunk[ob_fleet_ship_at(&enemy->fleet, console->refused)];\n        grid[console->refused] = wreck ? HAL_BLINK(0xFF0000, 160) : OB_LOOK_REFUSED;\n    }"
- id: checksum-stops-short
  what: Both ends leave a news frame's last two bytes out of the CRC, so a bit flipped in the cell of a call lands the shot on different cells on the two consoles.
  kind: integrity check with a blind spot
  requirement: LINK-1
  edits:
  - file: oceanbattle/ob_frame.c
    old: crc32_of(body, (size_t)(next - body))
    new: 'crc32_of(body, (size_t)(next - body) - (frame->news_count ? 2 : 0))'
  - file: oceanbattle/ob_frame.c
    old: crc32_of(body, size - CHECK_SIZE)
    new: 'crc32_of(body, size - CHECK_SIZE - (size > HEAD_SIZE + CHECK_SIZE ? 2 : 0))'
- id: editor-has-three-rule-lines
  what: The manual editor keeps only three lines for changed rules, so with four rules off their defaults the last is missing while ships are placed by hand.
  kind: screen space runs out
  requirement: PLACE-9
  edits:
  - file: oceanbattle/ob_screen.c
    old: "        say_placing(page, &console->rules);\n        say_editor(page, console);"
    new: "        say_placing(page, &console->rules);\n        if (page->next_row > 4)\n            page->next_row = 4;\n        say_editor(page, console);"
- id: defender-dial-wipes-aim
  what: The dial's cancel does not ask whose aim it is, so a defender who pushes the dial while the other player aims loses the armed cell from their own grid.
  kind: input obeyed from the wrong player
  requirement: VIEW-1
  edits:
  - file: oceanbattle/ob_play.c
    old: '    if (is_ours_to_call(&console->battle) && console->battle.aim != OB_NO_CELL)'
    new: '    if (console->battle.phase == OB_CALLING && console->battle.aim != OB_NO_CELL)'
- id: approval-survives-change-of-ship
  what: A selection is approved when its last cell is pressed, so selecting a legal ship, dialling to one of another length and pushing places that ship despite the fault on the screen.
  kind: checked once, used later
  requirement: PLACE-6
  edits:
  - file: oceanbattle/ob_console.h
    old: '    unsigned picked;'
    new: "    unsigned picked;\n    bool approved;"
  - file: oceanbattle/ob_placing.c
    old: '    console->placing.picked = ship;'
    new: "    console->placing.picked = ship;\n    console->placing.approved = false;"
  - file: oceanbattle/ob_placing.c
    old: '        placing->selection.cells[cell] = !placing->selection.cells[cell];'
    new: "        placing->selection.cells[cell] = !placing->selection.cells[cell];\n        placing->approved = ob_editor_verdict(console) == OB_LEGAL;"
  - file: oceanbattle/ob_placing.c
    old: "    if (judge_selection(console, &berth) != OB_LEGAL)\n        return;"
    new: "    if (judge_selection(console, &berth) != OB_LEGAL && !console->placing.approved)\n        return;\n    if (!ob_fleet_has_room(&console->placing.ours, &console->rules, console->placing.picked, berth))\n        return;"
- id: touch-check-assumes-fleet-order
  what: With Ships Can Touch off a ship is checked only against those before it in the fleet, so one placed out of order, or lifted and put back, may touch a later ship.
  kind: hidden assumption about order
  requirement: PLACE-8
  edits:
  - file: oceanbattle/ob_fleet.c
    old: static bool is_next_to_a_ship(const ObFleet *fleet, const ObRules *rules, unsigned cell)
    new: static bool is_next_to_a_ship(const ObFleet *fleet, const ObRules *rules, unsigned ship, unsigned cell)
  - file: oceanbattle/ob_fleet.c
    old: neighbour != OB_NO_CELL && ob_fleet_covers(fleet, neighbour)
    new: neighbour != OB_NO_CELL && ob_fleet_covers(fleet, neighbour) && ob_fleet_ship_at(fleet, neighbour) < ship
  - file: oceanbattle/ob_fleet.c
    old: is_next_to_a_ship(fleet, rules, ob_berth_cell(berth, i))
    new: is_next_to_a_ship(fleet, rules, ship, ob_berth_cell(berth, i))
- id: volume-one-paced-as-muted
  what: The pace is chosen from the amplifier's 3-bit gain, which rounds to 0 at volume 1, so at that one setting the clips play but are cut off by 400 ms beats.
  kind: rounding in a change of scale
  requirement: SOUND-1
  edits:
  - file: oceanbattle/ob_play.c
    old: start_timer(console, console->volume ? hal_clip_length(clip)
    new: start_timer(console, console->volume * 7 / OB_LOUDEST > 0 ? hal_clip_length(clip)
- id: dark-key-cancels-aim
  what: In battle the off-board test comes after the stray-press test, so on a small board a dark key outside it cancels an armed cell.
  kind: guard moved below a side effect
  requirement: START-7
  edits:
  - file: oceanbattle/ob_console.c
    old: '    if (!ob_on_board(&console->rules, cell))'
    new: '    if (!ob_on_board(&console->rules, cell) && !(console->screen == OB_SCREEN_BATTLE && console->battle.aim != OB_NO_CELL))'
