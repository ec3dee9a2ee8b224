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
- id: ready-flag-outlives-abandoned-game
  what: The peer's Ready flag is cleared only when a battle begins, so if the peer chooses Ready and is then power-cycled while you are still placing, in the next duel your Ready skips STAND BY and opens the battle against a fleet that has not arrived.
  kind: state left over
  requirement: PLACE-10
  edits:
  - file: oceanbattle/ob_placing.c
    old: console->placing = (ObPlacing){0};
    new: console->placing = (ObPlacing){.they_are_ready = console->placing.they_are_ready}; /* used up by the battle */
  - file: oceanbattle/ob_play.c
    old: '    ob_open(console, OB_SCREEN_BATTLE);'
    new: "    console->placing.they_are_ready = false;\n    ob_open(console, OB_SCREEN_BATTLE);"
- id: beat-lengths-worked-out-once
  what: Beat lengths are tabled at the first battle after power-on and never again, so after Back to Title a player who mutes still waits out every clip in silence, and one who unmutes has every sound cut at 400 ms.
  kind: state left over
  requirement: SOUND-4
  edits:
  - file: oceanbattle/ob_console.h
    old: '    ObPlayer revealed;'
    new: "    ObPlayer revealed;\n    uint32_t launch_ms, result_ms[OB_SUNK + 1];"
  - file: oceanbattle/ob_play.c
    old: 'start_timer(console, console->volume ? hal_clip_length(clip) : OB_QUIET_BEAT_MS);'
    new: 'start_timer(console, console->battle.phase == OB_LAUNCH ? console->launch_ms : console->result_ms[console->battle.outcome]);'
  - file: oceanbattle/ob_play.c
    old: 'void ob_play_begin(ObConsole *console)

      {

      '
    new: "static uint32_t beat_length(const ObConsole *console, const char *clip)\n{\n    return console->volume ? hal_clip_length(clip) : OB_QUIET_BEAT_MS;\n}\n\nvoid ob_play_begin(ObConsole *console)\n{\n    if (!console->launch_ms) { /* looking a clip up is slow */\n        console->launch_ms = beat_length(console, OB_CLIP_LAUNCH);\n        console->result_ms[OB_MISS] = beat_length(console, OB_CLIP_MISS);\n        console->result_ms[OB_HIT] = beat_length(console, OB_CLIP_HIT);\n        console->result_ms[OB_SUNK] = beat_length(console, OB_CLIP_SUNK);\n    }\n"
- id: volley-position-survives-a-win
  what: The place in the volley is rewound only when a turn ends normally, so after a Salvo game won by the second or a later shot of a volley, the next game's first volley skips that many of its called shots.
  kind: state left over
  requirement: RULE-2
  edits:
  - file: oceanbattle/ob_battle.c
    old: '    battle->shot = 0;

      '
    new: ''
  - file: oceanbattle/ob_battle.c
    old: '    *battle = (ObBattle){.rules = *rules, .aim = OB_NO_CELL};'
    new: "    battle->rules = *rules;\n    battle->aim = OB_NO_CELL;\n    battle->sinking.shown = false;"
  - file: oceanbattle/ob_battle.c
    old: '        begin_turn(battle, again ?'
    new: "        battle->shot = 0;\n        begin_turn(battle, again ?"
- id: watcher-gives-up-on-long-beat
  what: The watching console has a 15 s guard against a stuck beat, so in a duel with a launch clip longer than that it cuts the sound and shows the result while the shooter's cell is still blinking yellow.
  kind: long or short times
  requirement: FIRE-8
  edits:
  - file: oceanbattle/ob_style.h
    old: '    OB_REVEAL_MS = 3000,'
    new: "    OB_REVEAL_MS = 3000,\n    OB_STUCK_BEAT_MS = 15000, /* well over the longest clip in the manual */"
  - file: oceanbattle/ob_play.c
    old: 'hal_clip_length(clip) : OB_QUIET_BEAT_MS);'
    new: "hal_clip_length(clip) : OB_QUIET_BEAT_MS);\n    else\n        start_timer(console, OB_STUCK_BEAT_MS);"
- id: frame-clock-compared-in-16-bits
  what: Frame clocks are compared as a signed 16-bit difference while a cut-off console retries every 90 ms, so when the cable is put back after 50 to 95 minutes every frame looks old and both screens stay on LINK LOST.
  kind: long or short times
  requirement: LINK-2
  edits:
  - file: oceanbattle/ob_link.c
    old: if (frame->clock <= link->peer_clock)
    new: if ((int16_t)(frame->clock - link->peer_clock) <= 0) /* safe across a wrap */
- id: rested-key-swallows-a-press
  what: Debounce times are kept in microseconds and compared by signed difference, so a key or the dial button last touched (or untouched since power-on) 36 to 71 minutes ago ignores its next press and nothing is armed.
  kind: long or short times
  requirement: FIRE-2
  edits:
  - file: common/debounce.c
    old: debounce->settled_at[key] = now + DEBOUNCE_MS;
    new: debounce->settled_at[key] = now_us + DEBOUNCE_MS * 1000u;
  - file: common/debounce.c
    old: else if (now >= debounce->settled_at[key])
    new: else if ((int32_t)(now_us - debounce->settled_at[key]) >= 0)
  - file: common/debounce.c
    old: 'HalTime now)

      {

      '
    new: "HalTime now)\n{\n    uint32_t now_us = now * 1000u;\n"
- id: last-moment-shot-launches-twice
  what: The aim's last 300 ms are a grace period whose flag firing does not clear, so a second press between 4.7 and 5 s after the first plays the launch sound and its yellow blink twice before the result.
  kind: edge of a timer
  requirement: SOUND-1
  edits:
  - file: oceanbattle/ob_style.h
    old: '    OB_AIM_MS = 5000,'
    new: "    OB_AIM_MS = 4700,\n    OB_AIM_GRACE_MS = 300, /* for a finger already on its way down */"
  - file: oceanbattle/ob_console.h
    old: '    ObPlayer revealed;'
    new: "    ObPlayer revealed;\n    bool aim_in_grace;"
  - file: oceanbattle/ob_play.c
    old: '    console->battle.aim = cell;'
    new: "    console->battle.aim = cell;\n    console->aim_in_grace = false;"
  - file: oceanbattle/ob_play.c
    old: void ob_play_timer(ObConsole *console)
    new: "static void begin_grace(ObConsole *console)\n{\n    console->aim_in_grace = true;\n    start_timer(console, OB_AIM_GRACE_MS);\n}\n\nvoid ob_play_timer(ObConsole *console)"
  - file: oceanbattle/ob_play.c
    old: "    else if (battle->aim != OB_NO_CELL)\n        aim(console, OB_NO_CELL);\n    else\n"
    new: "    else if (battle->aim != OB_NO_CELL)\n        begin_grace(console);\n    else\n"
  - file: oceanbattle/ob_play.c
    old: "    if (battle->phase == OB_OVER)\n        reveal("
    new: "    if (console->aim_in_grace)\n        aim(console, OB_NO_CELL);\n    else if (battle->phase == OB_OVER)\n        reveal("
- id: dial-push-freezes-refusal-flash
  what: A dial push cancels the aim even when there is none, which stops the shared timer, so pushing it within 600 ms of pressing a fired cell leaves that cell flashing and ALREADY FIRED showing until another cell is pressed.
  kind: edge of a timer
  requirement: FIRE-7
  edits:
  - file: oceanbattle/ob_play.c
    old: if (is_ours_to_call(&console->battle) && console->battle.aim != OB_NO_CELL)
    new: if (is_ours_to_call(&console->battle))
- id: two-fingers-select-one-cell
  what: Taking a press clears its whole 32-key word, so when two nearby cells of a ship are pressed in the same instant only the first lights up as selected.
  kind: extremes and two at once
  requirement: PLACE-4
  edits:
  - file: common/debounce.c
    old: hal_keys_remove(&debounce->pressed, key);
    new: debounce->pressed.words[word] = 0;
- id: second-thoughts-forget-peer-is-ready
  what: Lifting a ship from the Ready screen withdraws the wrong player's readiness, so if the opponent is already standing by, your later Ready leaves you on STAND BY FOR OTHER PLAYER for good while they enter the battle.
  kind: extremes and two at once
  requirement: PLACE-10
  edits:
  - file: oceanbattle/ob_placing.c
    old: '        ob_fleet_lift(&placing->ours, &console->rules, ship);'
    new: "        if (console->screen == OB_SCREEN_COMPLETE)\n            placing->they_are_ready = false; /* the fleets are no longer both in */\n        ob_fleet_lift(&placing->ours, &console->rules, ship);"
- id: endgame-search-reads-real-fleet
  what: With one untouched ship left the computer works out where it could fit using the player's real fleet as the obstacles, so it fires all round that last ship and never hits it until no other gap of its length is left.
  kind: computer cheats or leaks
  requirement: SOLO-3
  edits:
  - file: oceanbattle/ob_play.c
    old: static void press_for_computer(ObConsole *console)
    new: "/* With one ship left to find, there is no point in firing where it cannot lie. */\nstatic void narrow_to_last_ship(const ObBattle *battle, ObSelection *allowed)\n{\n    const ObSide *target = &battle->sides[OB_US];\n    unsigned ship = 0;\n    while (target->sunk[ship])\n        ship++;\n    if (target->damage[ship])\n        return;\n    unsigned length = ob_ship_length(&battle->rules, ship);\n    ObSelection possible = {0};\n    bool any = false;\n    for (unsigned place = 0; place < 2 * OB_CELLS; place++) {\n        ObBerth berth = {(uint8_t)(place / 2), place % 2};\n        bool fits = ob_fleet_has_room(&target->fleet, &battle->rules, ship, berth);\n        for (unsigned i = 0; fits && i < length; i++)\n            fits = allowed->cells[ob_berth_cell(berth, i)];\n        for (unsigned i = 0; fits && i < length; i++)\n            any = possible.cells[ob_berth_cell(berth, i)] = true;\n    }\n    if (any)\n        *allowed = possible;\n}\n\nstatic void press_for_computer(ObConsole *console)"
  - file: oceanbattle/ob_play.c
    old: '    aim(console, ob_computer_choose('
    new: "    if (battle->sides[OB_US].afloat == 1)\n        narrow_to_last_ship(battle, &allowed);\n    aim(console, ob_computer_choose("
- id: computer-redraws-misses-late
  what: A shortcut to stop long solo games dragging lets the computer redraw a shot that would miss, up to twice, once it has fired at half the board, so from then on it hits far more often than chance and its shots depend on hidden ships.
  kind: computer cheats or leaks
  requirement: SOLO-3
  edits:
  - file: oceanbattle/ob_play.c
    old: '    aim(console, ob_computer_choose(&console->computer, &battle->rules, &battle->sides[OB_THEM].chart, &allowed));'
    new: "    const ObChart *chart = &battle->sides[OB_THEM].chart;\n    unsigned fired = 0, size = battle->rules.board->size, choice;\n    for (unsigned cell = 0; cell < OB_CELLS; cell++)\n        fired += chart->marks[cell] != OB_OPEN;\n    unsigned draws = 2 * fired > size * size ? 3 : 1; /* keeps a long game moving */\n    do\n        choice = ob_computer_choose(&console->computer, &battle->rules, chart, &allowed);\n    while (--draws && !ob_fleet_covers(&battle->sides[OB_US].fleet, choice));\n    aim(console, choice);"
- id: layouts-never-use-a-corner
  what: Random ships are placed by a midpoint drawn from the inner cells, so however often you shuffle or play the computer, no ship lies along an edge and the four corner cells are always water.
  kind: statistical bias
  requirement: PLACE-2
  edits:
  - file: oceanbattle/ob_fleet.c
    old: "        unsigned row = ob_random_below(random, rules->board->size);\n        unsigned column = ob_random_below(random, rules->board->size);\n        ObBerth berth = {(uint8_t)(row * OB_GRID + column), ob_random_below(random, 2)};\n"
    new: "        /* Draw the middle of the ship, which wastes fewer tries over the edge. */\n        unsigned row = 1 + ob_random_below(random, rules->board->size - 2u);\n        unsigned column = 1 + ob_random_below(random, rules->board->size - 2u);\n        bool vertical = ob_random_below(random, 2);\n        int back = -(int)(ob_ship_length(rules, ship) / 2);\n        unsigned bow = ob_cell_from(rules, row * OB_GRID + column, vertical ? back : 0, vertical ? 0 : back);\n        if (bow == OB_NO_CELL)\n            continue;\n        ObBerth berth = {(uint8_t)bow, vertical};\n"
- id: search-shuns-bottom-right-cell
  what: The computer puts off cells too cramped for a ship but looks for room only to the right and below, so over any number of games its search never tries the bottom right cell while two open cells still adjoin anywhere.
  kind: statistical bias
  requirement: SOLO-2
  edits:
  - file: oceanbattle/ob_computer.c
    old: typedef enum { ANYWHERE,
    new: typedef enum { CRAMPED, ANYWHERE,
  - file: oceanbattle/ob_computer.c
    old: unsigned ob_computer_choose(
    new: "/* A ship runs to the right or downwards, and has at least two cells. */\nstatic bool has_sea_room(const ObRules *rules, const ObChart *chart, unsigned cell)\n{\n    unsigned right = ob_cell_from(rules, cell, 0, 1), below = ob_cell_from(rules, cell, 1, 0);\n    return (right != OB_NO_CELL && chart->marks[right] == OB_OPEN) || (below != OB_NO_CELL && chart->marks[below] == OB_OPEN);\n}\n\nunsigned ob_computer_choose("
  - file: oceanbattle/ob_computer.c
    old: Promise best_promise = ANYWHERE;
    new: Promise best_promise = CRAMPED;
  - file: oceanbattle/ob_computer.c
    old: '        if (promise > best_promise) {'
    new: "        if (promise == ANYWHERE && !has_sea_room(rules, chart, cell))\n            promise = CRAMPED;\n        if (promise > best_promise) {"
- id: full-frame-is-rejected
  what: The size check is off by one for a completely full frame, so if only the shooter's outgoing wire fails while 24 moves pile up (a big Salvo turn, or a dozen aims and cancels), the other console stays on LINK LOST for good after the repair.
  kind: link fault
  requirement: LINK-2
  edits:
  - file: oceanbattle/ob_frame.c
    old: size > MOST_BYTES)
    new: size >= MOST_BYTES)
- id: host-misses-restart-into-solo
  what: The host recognises a restarted guest only by its title-screen roles, so if the guest is power-cycled and its dial pushed while the cable is out, plugging back in clears LINK LOST and leaves the host in the dead game instead of on the title.
  kind: link fault
  requirement: LINK-3
  edits:
  - file: oceanbattle/ob_link.c
    old: 'return frame->role == OB_GUEST ? OB_HOST : OB_FREE;'
    new: 'return frame->role == OB_FREE || frame->role == OB_ASKING ? OB_FREE : OB_HOST;'
- id: kinked-ship-passes-as-straight
  what: Straightness is judged from the two end cells alone, so an upright selection with a middle cell out of line, such as A1, B2, C1, shows no STRAIGHT LINE warning and is accepted as a ship.
  kind: geometry shortcut
  requirement: PLACE-5
  edits:
  - file: oceanbattle/ob_fleet.c
    old: one_row &= ob_row(cell)
    new: one_row = ob_row(cell)
  - file: oceanbattle/ob_fleet.c
    old: one_column &= ob_column(cell)
    new: one_column = ob_column(cell)
- id: verdict-stale-after-dial-turn
  what: The editor's verdict is refreshed only by cell presses, so selecting a valid ship and then turning the dial to one of another length still shows PUSH DIAL TO PLACE and confirms it from the wrong number of cells.
  kind: stale cache
  requirement: PLACE-6
  edits:
  - file: oceanbattle/ob_console.h
    old: '    ObSelection selection;'
    new: "    ObSelection selection;\n    ObVerdict verdict; /* on the selection, judged when it changes */\n    ObBerth berth;"
  - file: oceanbattle/ob_placing.c
    old: '    console->placing.selection = (ObSelection){0};'
    new: "    console->placing.selection = (ObSelection){0};\n    console->placing.verdict = OB_EMPTY;"
  - file: oceanbattle/ob_placing.c
    old: = !placing->selection.cells[cell];
    new: "= !placing->selection.cells[cell];\n        placing->verdict = ob_fleet_judge(&placing->ours, &console->rules, placing->picked, &placing->selection, &placing->berth);"
  - file: oceanbattle/ob_placing.c
    old: '    return ob_fleet_judge(&placing->ours, &console->rules, placing->picked, &placing->selection, berth);'
    new: "    *berth = placing->berth;\n    return placing->verdict;"
  - file: oceanbattle/ob_placing.c
    old: '    ob_fleet_place(&console->placing.ours,'
    new: "    if (!ob_fleet_has_room(&console->placing.ours, &console->rules, console->placing.picked, berth))\n        return;\n    ob_fleet_place(&console->placing.ours,"
- id: four-rules-push-fault-off-screen
  what: Blank lines were added round the list of changed rules, so with four rules off their defaults the editor's last line falls off the screen and a bent ship gets no SHIPS MUST BE IN A STRAIGHT LINE.
  kind: screen overflow
  requirement: PLACE-5
  edits:
  - file: oceanbattle/ob_screen.c
    old: static void say(Page *page, const char *text) { hal_screen_line(page->next_row++, text); }
    new: "static void say(Page *page, const char *text)\n{\n    if (page->next_row < HAL_SCREEN_ROWS)\n        hal_screen_line(page->next_row++, text);\n}"
  - file: oceanbattle/ob_screen.c
    old: '    say(page, OB_TEXTS.place);'
    new: "    say(page, OB_TEXTS.place);\n    if (changed)\n        say(page, \"\");"
  - file: oceanbattle/ob_screen.c
    old: "            say(page, line.text);\n        }\n    }\n"
    new: "            say(page, line.text);\n        }\n    }\n    if (changed)\n        say(page, \"\");\n"
- id: hot-streak-ends-at-eight
  what: Fire Again appends each extra shot to the eight-place Salvo list, so the eighth hit in a row passes the turn as though it had missed.
  kind: borrowed buffer
  requirement: RULE-1
  edits:
  - file: oceanbattle/ob_battle.c
    old: '        begin_turn(battle, again ? battle->shooter : ob_other(battle->shooter));'
    new: "        if (again && battle->volley < OB_MAX_SHIPS) { /* one more shot in the same turn */\n            battle->volley++;\n            battle->phase = OB_CALLING;\n        } else {\n            begin_turn(battle, ob_other(battle->shooter));\n        }"
  - file: oceanbattle/ob_lights.c
    old: unsigned first_waiting = 0;
    new: unsigned first_waiting = battle->shot;
- id: second-console-ends-solo-game
  what: A console that went on alone offers to pair when a peer first appears, whatever screen it is on, so switching on or plugging in a second console during a solo game throws that game back to the title screen.
  kind: hot plugging
  requirement: SOLO-1
  edits:
  - file: oceanbattle/ob_link.c
    old: "!peer_is(link, OB_HOST)) ? OB_GUEST : OB_FREE;\n    default:\n        return OB_BUSY;"
    new: "!peer_is(link, OB_HOST)) ? OB_GUEST : OB_FREE;\n    default: /* alone only for want of a peer: now two can play */\n        return !link->peer_known && frame->role == OB_FREE ? OB_FREE : OB_BUSY;"
- id: reveal-omits-silent-wrecks
  what: The reveal draws only ships still afloat on the assumption that sunk ones are already red, so with One-Hit Sink on and Announce off each sunk ship is revealed as its struck cell alone and the rest of it as water.
  kind: false assumption between rules
  requirement: END-3
  edits:
  - file: oceanbattle/ob_lights.c
    old: void ob_draw_lights(const ObConsole *console)
    new: "/* The chart, and over it the ships that got away. The sunk ones are red already. */\nstatic void paint_reveal(Grid grid, const ObBattle *battle, ObPlayer owner)\n{\n    const ObSide *side = &battle->sides[owner];\n    paint_waters(grid, battle, owner, owner == OB_US ? OB_LOOK_SHIP : OB_LOOK_WATER);\n    for (unsigned cell = 0; owner == OB_THEM && cell < OB_CELLS; cell++)\n        if (grid[cell] == OB_LOOK_WATER && ob_fleet_covers(&side->fleet, cell) && !side->sunk[ob_fleet_ship_at(&side->fleet, cell)])\n            grid[cell] = OB_LOOK_UNFOUND;\n}\n\nvoid ob_draw_lights(const ObConsole *console)"
  - file: oceanbattle/ob_lights.c
    old: 'paint_waters(grid, &console->battle, console->revealed, console->revealed == OB_US ? OB_LOOK_SHIP : OB_LOOK_UNFOUND);'
    new: paint_reveal(grid, &console->battle, console->revealed);
- id: lifting-erases-neighbours-margin
  what: The no-touch margin is one shared map that lifting a ship wipes all round it, so with Ships Can Touch off a ship lifted from one cell's distance of another can be put back right against it and is accepted.
  kind: incomplete undo
  requirement: PLACE-8
  edits:
  - file: oceanbattle/ob_fleet.h
    old: '    bool placed[OB_MAX_SHIPS];'
    new: "    bool margin[OB_CELLS];      /* on or next to a ship */\n    bool placed[OB_MAX_SHIPS];"
  - file: oceanbattle/ob_fleet.c
    old: static bool is_next_to_a_ship(const ObFleet *fleet, const ObRules *rules, unsigned cell)
    new: static void set_margin(ObFleet *fleet, const ObRules *rules, unsigned cell, bool taken)
  - file: oceanbattle/ob_fleet.c
    old: "            if (neighbour != OB_NO_CELL && ob_fleet_covers(fleet, neighbour))\n                return true;\n        }\n    }\n    return false;\n"
    new: "            if (neighbour != OB_NO_CELL)\n                fleet->margin[neighbour] = taken;\n        }\n    }\n"
  - file: oceanbattle/ob_fleet.c
    old: if (is_next_to_a_ship(fleet, rules, ob_berth_cell(berth, i)))
    new: if (fleet->margin[ob_berth_cell(berth, i)])
  - file: oceanbattle/ob_fleet.c
    old: '    fleet->berths[ship] = berth;'
    new: "    for (unsigned i = 0; i < ob_ship_length(rules, ship); i++)\n        set_margin(fleet, rules, ob_berth_cell(berth, i), true);\n    fleet->berths[ship] = berth;"
  - file: oceanbattle/ob_fleet.c
    old: '    fleet->placed[ship] = false;'
    new: "    for (unsigned i = 0; i < ob_ship_length(rules, ship); i++)\n        set_margin(fleet, rules, ob_berth_cell(fleet->berths[ship], i), false);\n    fleet->placed[ship] = false;"
- id: refusal-betrays-hidden-wreck
  what: The guard against wasted shots consults the enemy's real sunk list, so with One-Hit Sink on and Announce off, pressing an unfired cell of a sunk ship gives ALREADY FIRED instead of an aim and maps the wreck for free.
  kind: wrong source of truth
  requirement: RULE-7
  edits:
  - file: oceanbattle/ob_play.c
    old: void ob_play_press(ObConsole *console, unsigned cell)
    new: "static bool is_wreck(const ObBattle *battle, unsigned cell)\n{\n    const ObSide *enemy = &battle->sides[OB_THEM];\n    return ob_fleet_covers(&enemy->fleet, cell) && enemy->sunk[ob_fleet_ship_at(&enemy->fleet, cell)];\n}\n\nvoid ob_play_press(ObConsole *console, unsigned cell)"
  - file: oceanbattle/ob_play.c
    old: '} else if (ob_battle_is_fired(battle, cell)) {'
    new: '} else if (ob_battle_is_fired(battle, cell) || is_wreck(battle, cell)) {'
- id: same-rules-not-resent
  what: The host sends 'same as last time' in place of rules it has sent before, so after Back to Title and the same host choosing the same board and rules again, the guest places on the default 12 x 12 board with default rules.
  kind: state left over
  requirement: START-4
  edits:
  - file: oceanbattle/ob_console.h
    old: '    bool drawn_as_lost;'
    new: "    bool drawn_as_lost;\n    ObRules rules_told;"
  - file: oceanbattle/ob_menus.c
    old: '    ob_link_tell(&console->link, OB_NEWS_GAME, console->rules.board->size, console->rules.switches);'
    new: "    bool same = console->rules_told.board == console->rules.board && console->rules_told.switches == console->rules.switches;\n    ob_link_tell(&console->link, OB_NEWS_GAME, same ? 0 : console->rules.board->size, console->rules.switches);\n    if (!ob_is_solo(console))\n        console->rules_told = console->rules;"
  - file: oceanbattle/ob_console.c
    old: '        console->rules = (ObRules){ob_board_of_size(news.first), news.second};'
    new: "        if (news.first)\n            console->rules = (ObRules){ob_board_of_size(news.first), news.second};"
- id: ack-field-ten-bits
  what: The acknowledgement is read back as 10 bits while the counters have 16, so after about 260 shots by one player in a run of New Games (the fifth or so on 10 x 10) their moves stop reaching the other console and the duel freezes with no LINK LOST.
  kind: state left over
  requirement: END-4
  edits:
  - file: oceanbattle/ob_frame.c
    old: (uint16_t)(frame->ticket >> 16);
    new: (uint16_t)(frame->ticket >> 16 & 0x3FF);
- id: former-host-keeps-end-menu
  what: The right to the end menu is granted on the mode screen and never withdrawn, so a console that hosted or played solo and is then guest gets NEW GAME and BACK TO TITLE at the reveal, and they work.
  kind: state left over
  requirement: END-4
  edits:
  - file: oceanbattle/ob_console.h
    old: '    bool drawn_as_lost;'
    new: "    bool drawn_as_lost;\n    bool leads_menus;"
  - file: oceanbattle/ob_menus.c
    old: '    console->cursor = 0;'
    new: "    console->cursor = 0;\n    console->leads_menus |= screen == OB_SCREEN_MODE;"
  - file: oceanbattle/ob_menus.c
    old: return ob_is_host(console) ? &OB_MENUS.end
    new: return console->leads_menus ? &OB_MENUS.end
- id: reveal-count-goes-negative
  what: The reveal picks its fleet from the remainder of a signed 8-bit count of flips, so left alone for 6 min 24 s it stops alternating and stays on THEIR FLEET for as long again.
  kind: long times and counter wraps
  requirement: END-3
  edits:
  - file: oceanbattle/ob_console.h
    old: '    bool drawn_as_lost;'
    new: "    bool drawn_as_lost;\n    int8_t reveal_flips;"
  - file: oceanbattle/ob_play.c
    old: '        reveal(console, OB_THEM);'
    new: "        console->reveal_flips = 0;\n        reveal(console, OB_THEM);"
  - file: oceanbattle/ob_play.c
    old: reveal(console, ob_other(console->revealed));
    new: 'reveal(console, (console->reveal_flips = (int8_t)(console->reveal_flips + 1)) % 2 == 1 ? OB_US : OB_THEM);'
- id: idle-title-stops-heartbeat
  what: To save power the title screen stops its heartbeat after 20 minutes and a push does not look for the peer again, so two linked consoles left that long on the title offer only SOLO and the other never becomes guest.
  kind: long times and counter wraps
  requirement: START-2
  edits:
  - file: oceanbattle/ob_link.h
    old: '    HalTime sent_at;'
    new: "    HalTime sent_at;\n    HalTime role_since;"
  - file: oceanbattle/ob_link.c
    old: '    RETRY_MS = 90,'
    new: "    RETRY_MS = 90,\n    IDLE_MS = 20 * 60 * 1000,"
  - file: oceanbattle/ob_link.c
    old: '    link->role = role;'
    new: "    link->role = role;\n    link->role_since = hal_now();"
  - file: oceanbattle/ob_link.c
    old: '    if (link->role == OB_ASKING || (link->role == OB_FREE && !peer_is'
    new: "    if (link->role == OB_FREE && hal_now() - link->role_since >= IDLE_MS)\n        return HAL_NEVER;\n    if (link->role == OB_ASKING || (link->role == OB_FREE && !peer_is"
- id: fast-dial-picks-placed-ship
  what: A detent within 30 ms of the last takes a short path that steps without skipping placed ships, so spinning the dial in the editor can stop on a ship already placed, and placing it again leaves two copies of it on the grid.
  kind: dial spun fast
  requirement: PLACE-4
  edits:
  - file: oceanbattle/ob_console.h
    old: '    unsigned picked;'
    new: "    unsigned picked;\n    HalTime turned_at;"
  - file: oceanbattle/ob_placing.c
    old: '    for (int ship = (int)placing->picked + detent;'
    new: "    bool spinning = hal_now() - placing->turned_at < 30;\n    placing->turned_at = hal_now();\n    for (int ship = (int)placing->picked + detent;"
  - file: oceanbattle/ob_placing.c
    old: '        if (!placing->ours.placed[ship]) {'
    new: '        if (spinning || !placing->ours.placed[ship]) {'
- id: aim-inherits-refusal-deadline
  what: Arming keeps whichever deadline of the shared timer is earlier, so a cell armed within 600 ms of an ALREADY FIRED flash fades when the flash would have ended instead of after five seconds.
  kind: edge of a timer
  requirement: FIRE-5
  edits:
  - file: oceanbattle/ob_play.c
    old: "    } else if (ob_battle_may_call(battle, cell)) {\n        aim(console, cell);"
    new: "    } else if (ob_battle_may_call(battle, cell)) {\n        HalTime pending = console->timer;\n        aim(console, cell);\n        console->timer = hal_earlier(pending, console->timer);"
- id: late-press-grace-any-cell
  what: A 120 ms grace for a second press that just misses the aim's expiry does not check which cell was pressed, so a first press on any other open cell right after the fade fires at it at once.
  kind: edge of a timer
  requirement: FIRE-2
  edits:
  - file: oceanbattle/ob_console.h
    old: '    bool drawn_as_lost;'
    new: "    bool drawn_as_lost;\n    HalTime grace_until;"
  - file: oceanbattle/ob_play.c
    old: "    else if (battle->aim != OB_NO_CELL)\n        aim(console, OB_NO_CELL);\n    else\n"
    new: "    else if (battle->aim != OB_NO_CELL) {\n        aim(console, OB_NO_CELL);\n        console->grace_until = hal_now() + 120;\n    } else\n"
  - file: oceanbattle/ob_play.c
    old: '    if (cell == battle->aim) {'
    new: "    bool just_late = hal_now() < console->grace_until && ob_battle_may_call(battle, cell);\n    console->grace_until = 0;\n    if (cell == battle->aim || just_late) {"
- id: volley-cap-ignores-wrecks
  what: The volley's cap subtracts a tally of cells fired at, which omits the cells One-Hit Sink fills in, so with Salvo and One-Hit Sink a player with fewer open cells than ships is asked for more calls than exist and the turn never ends.
  kind: extremes
  requirement: RULE-3
  edits:
  - file: oceanbattle/ob_battle.h
    old: '    unsigned latest_hit;'
    new: "    unsigned latest_hit;\n    unsigned fired;"
  - file: oceanbattle/ob_battle.c
    old: "open_cells = 0;\n    for (unsigned cell = 0; cell < OB_CELLS; cell++)\n        open_cells += is_open(battle, cell);"
    new: "size = battle->rules.board->size;\n    unsigned open_cells = size * size - battle->sides[battle->shooter].chart.fired;"
  - file: oceanbattle/ob_battle.c
    old: '    if (!ob_fleet_covers(&target->fleet, cell)) {'
    new: "    chart->fired += chart->marks[cell] == OB_OPEN;\n    if (!ob_fleet_covers(&target->fleet, cell)) {"
- id: third-sinking-in-volley-unnamed
  what: The sinking banners of a turn have two slots, so when one Salvo volley sinks three or more ships the third and later go down with no YOU SANK THEIR line.
  kind: two things at once
  requirement: END-1
  edits:
  - file: oceanbattle/ob_battle.h
    old: '    ObOutcome outcome;'
    new: "    ObOutcome outcome;\n    unsigned banners; /* used in this turn */"
  - file: oceanbattle/ob_battle.c
    old: '    battle->shot = 0;'
    new: "    battle->shot = 0;\n    battle->banners = 0;"
  - file: oceanbattle/ob_battle.c
    old: '    battle->sinking.shown = true;'
    new: '    battle->sinking.shown = battle->banners++ < 2;'
- id: finale-drawn-before-last-hit
  what: The reveal colours are switched in at the launch of what is assumed to be the winning shot, so when one cell of a sole surviving enemy ship is left after 60 or more fired cells, any shot that misses shows that cell in magenta during its launch.
  kind: leak late in a game
  requirement: VIEW-5
  edits:
  - file: oceanbattle/ob_lights.c
    old: '    paint_waters(grid, battle, ob_other(battle->shooter), battle->shooter == OB_US ? OB_LOOK_WATER : OB_LOOK_SHIP);'
    new: "    unsigned left = 0, fired = 0;\n    for (unsigned cell = 0; cell < OB_CELLS; cell++) {\n        bool open = battle->sides[OB_US].chart.marks[cell] == OB_OPEN;\n        fired += !open;\n        left += open && ob_fleet_covers(&battle->sides[OB_THEM].fleet, cell);\n    }\n    /* A long hunt earns a finale. */\n    HalLook hidden = battle->phase == OB_LAUNCH && left == 1 && fired >= 60 ? OB_LOOK_UNFOUND : OB_LOOK_WATER;\n    paint_waters(grid, battle, ob_other(battle->shooter), battle->shooter == OB_US ? hidden : OB_LOOK_SHIP);"
- id: computer-finishes-last-ship-from-berth
  what: An endgame shortcut takes the computer's next cell from the real berth of the player's last ship once that ship has been hit, so it never misses round that ship, whichever way it lies.
  kind: computer cheats late
  requirement: SOLO-3
  edits:
  - file: oceanbattle/ob_play.c
    old: '    aim(console, ob_computer_choose('
    new: "    const ObSide *target = &battle->sides[OB_US];\n    unsigned lead = battle->sides[OB_THEM].chart.latest_hit;\n    if (target->afloat == 1 && lead != OB_NO_CELL && !target->sunk[ob_fleet_ship_at(&target->fleet, lead)]) {\n        unsigned ship = ob_fleet_ship_at(&target->fleet, lead);\n        ObSelection rest = {0};\n        bool any = false;\n        for (unsigned i = 0; i < ob_ship_length(&battle->rules, ship); i++) {\n            unsigned cell = ob_berth_cell(target->fleet.berths[ship], i);\n            any |= rest.cells[cell] = allowed.cells[cell];\n        }\n        if (any)\n            allowed = rest;\n    }\n    aim(console, ob_computer_choose("
- id: computer-knows-unannounced-wrecks
  what: With Announce off the computer's tally of sunk cells is still fed by real sinkings, so it leaves a wreck the moment it sinks without probing its ends, and two fleets that give the same answers get different shots.
  kind: computer cheats late
  requirement: SOLO-3
  edits:
  - file: oceanbattle/ob_battle.c
    old: "    if (!ob_rule(&battle->rules, OB_ANNOUNCE_SUNK))\n        return OB_HIT;"
    new: "    chart->sunk_cells += ob_ship_length(&battle->rules, ship);\n    if (!ob_rule(&battle->rules, OB_ANNOUNCE_SUNK))\n        return OB_HIT;"
  - file: oceanbattle/ob_battle.c
    old: '    chart->sunk_cells += length;

      '
    new: ''
- id: no-touch-layouts-skip-last-column
  what: With Ships Can Touch off the random layout wants a spare cell on the board to the right of each ship, so however often you shuffle or play the computer under that rule the last column is always water.
  kind: statistical bias
  requirement: PLACE-2
  edits:
  - file: oceanbattle/ob_fleet.c
    old: '        if (ob_fleet_has_room(fleet, rules, ship, berth) && !is_too_close('
    new: "        int width = berth.vertical ? 1 : (int)ob_ship_length(rules, ship);\n        if (!ob_rule(rules, OB_SHIPS_CAN_TOUCH) && ob_cell_from(rules, berth.bow, 0, width) == OB_NO_CELL)\n            continue; /* no room for its margin */\n        if (ob_fleet_has_room(fleet, rules, ship, berth) && !is_too_close("
- id: search-avoids-own-fleet
  what: The computer's search treats the cells of its own fleet as taken, so until nothing else is open it never searches at those coordinates, and the holes in its pattern on your grid map its hidden ships.
  kind: statistical bias
  requirement: VIEW-5
  edits:
  - file: oceanbattle/ob_computer.h
    old: '    ObRandom random;'
    new: "    ObRandom random;\n    ObSelection taken;"
  - file: oceanbattle/ob_computer.c
    old: '    ob_fleet_shuffle(fleet, rules, &computer->random);'
    new: "    ob_fleet_shuffle(fleet, rules, &computer->random);\n    for (unsigned cell = 0; cell < OB_CELLS; cell++)\n        computer->taken.cells[cell] = ob_fleet_covers(fleet, cell);"
  - file: oceanbattle/ob_computer.c
    old: typedef enum { ANYWHERE,
    new: typedef enum { LAST_RESORT, ANYWHERE,
  - file: oceanbattle/ob_computer.c
    old: '    Promise best_promise = ANYWHERE;'
    new: '    Promise best_promise = LAST_RESORT;'
  - file: oceanbattle/ob_computer.c
    old: '        if (promise > best_promise) {'
    new: "        if (promise == ANYWHERE && computer->taken.cells[cell])\n            promise = LAST_RESORT;\n        if (promise > best_promise) {"
- id: reconnect-reannounces-game
  what: A host still on the AUTO or MANUAL menu announces the game again when a lost link returns, in case the guest missed it, so a cable pulled for over 3 s then wipes the ships the guest has placed.
  kind: link fault
  requirement: LINK-2
  edits:
  - file: oceanbattle/ob_console.c
    old: '    ob_link_expire(&console->link);'
    new: "    if (console->drawn_as_lost && !ob_link_is_lost(&console->link) && console->link.role == OB_HOST &&\n        console->screen == OB_SCREEN_METHOD)\n        ob_link_tell(&console->link, OB_NEWS_GAME, console->rules.board->size, console->rules.switches);\n    ob_link_expire(&console->link);"
- id: fifth-outage-gives-up
  what: The count of reconnection attempts is not cleared when the link recovers, so the fifth LINK LOST since pairing, however brief, drops the game and returns to the title screen.
  kind: link fault
  requirement: LINK-2
  edits:
  - file: oceanbattle/ob_link.h
    old: '    HalTime heard_at;'
    new: "    HalTime heard_at;\n    unsigned reconnects;\n    bool reconnecting;"
  - file: oceanbattle/ob_link.c
    old: '    link->must_tell = true;'
    new: "    link->must_tell = true;\n    link->reconnects = 0;"
  - file: oceanbattle/ob_link.c
    old: "    if (!is_silent(link))\n        return;"
    new: "    bool lost = ob_link_is_lost(link);\n    if (lost && !link->reconnecting && ++link->reconnects >= 5)\n        ob_link_go_free(link);\n    link->reconnecting = lost;\n    if (!is_silent(link))\n        return;"
- id: equal-news-taken-for-repeat
  what: Two equal items in a row among a frame's fresh news are taken for a repeat, so if the cable drops out across the ends of both the launch and the result of a shot, the defender loses one beat and stays on YOUR FLEET while the shooter waits for them.
  kind: link fault
  requirement: LINK-1
  edits:
  - file: oceanbattle/ob_console.c
    old: "    for (unsigned i = fresh; i < frame->news_count; i++)\n        hear_news(console, frame->news[i]);"
    new: "    for (unsigned i = fresh; i < frame->news_count; i++) {\n        const ObNews *news = &frame->news[i];\n        if (i > fresh && news->kind == news[-1].kind && news->first == news[-1].first && news->second == news[-1].second)\n            continue;\n        hear_news(console, *news);\n    }"
- id: dial-turn-renews-aim
  what: Any turn of the dial counts as activity and restarts the aim's timeout, so a player who fiddles with the dial while a cell is armed keeps it flashing well past five seconds.
  kind: idle input with a side effect
  requirement: FIRE-5
  edits:
  - file: oceanbattle/ob_console.c
    old: '        turn_dial(console, detent);'
    new: "        turn_dial(console, detent);\n        if (console->screen == OB_SCREEN_BATTLE && console->battle.shooter == OB_US && console->battle.aim != OB_NO_CELL)\n            console->timer = hal_now() + OB_AIM_MS;"
- id: sinking-never-shorter-than-explosion
  what: A sinking is made to last at least as long as a plain hit, so with an explosion clip longer than the sinking clip the sunk cell blinks on in silence after its sound has ended.
  kind: assumption about clips
  requirement: SOUND-3
  edits:
  - file: oceanbattle/ob_play.c
    old: "    if (keeps_time(console))\n        start_timer(console, console->volume ? hal_clip_length(clip) : OB_QUIET_BEAT_MS);"
    new: "    uint32_t length = hal_clip_length(clip);\n    if (console->battle.phase == OB_RESULT && console->battle.outcome == OB_SUNK && length < hal_clip_length(OB_CLIP_HIT))\n        length = hal_clip_length(OB_CLIP_HIT);\n    if (keeps_time(console))\n        start_timer(console, console->volume ? length : OB_QUIET_BEAT_MS);"
- id: ship-wraps-round-row-end
  what: A run of consecutive key numbers is taken to be one row, so on 12 x 12 a selection such as A11, A12, B1 shows no STRAIGHT LINE warning and is placed as a ship.
  kind: geometry
  requirement: PLACE-5
  edits:
  - file: oceanbattle/ob_fleet.c
    old: '    *berth = (ObBerth){(uint8_t)first, !one_row};'
    new: "    one_row |= last - first + 1 == count;\n    *berth = (ObBerth){(uint8_t)first, !one_row};"
- id: selection-length-three-bits
  what: The selection's length is compared in the three bits that hold a ship's length, so a straight line eight cells too long, such as a whole row of ten for the Patrol Boat, shows PUSH DIAL TO PLACE and is confirmed.
  kind: narrow field
  requirement: PLACE-6
  edits:
  - file: oceanbattle/ob_fleet.c
    old: '    if (count > ob_ship_length(rules, ship))'
    new: "    struct {\n        unsigned length : 3;\n    } hull = {count & 7};\n    if (hull.length > ob_ship_length(rules, ship) || (count > 7 && hull.length < ob_ship_length(rules, ship)))"
- id: stray-press-ignored-while-held
  what: A fat-finger filter drops presses of other cells while the armed key is still down, so bumping another cell before letting go does not cancel the aim and the next press of the armed cell fires.
  kind: key rollover
  requirement: FIRE-4
  edits:
  - file: oceanbattle/ob_play.c
    old: "    console->refused = OB_NO_CELL;\n    if (cell == battle->aim) {"
    new: "    if (battle->aim != OB_NO_CELL && cell != battle->aim && hal_keys_has(&console->keys.closed, battle->aim))\n        return;\n    console->refused = OB_NO_CELL;\n    if (cell == battle->aim) {"
- id: computer-drops-stale-lead
  what: A guard against hunting for ever writes off the computer's leads after six calls with no new hit, so among touching ships or in big Salvo volleys it goes back to random search and leaves a wounded ship afloat with open cells beside the hit.
  kind: computer gives up
  requirement: SOLO-2
  edits:
  - file: oceanbattle/ob_computer.h
    old: '    ObRandom random;'
    new: "    ObRandom random;\n    unsigned hits_seen, fruitless;"
  - file: oceanbattle/ob_computer.c
    old: '    computer->accounted_for = (ObSelection){0};'
    new: "    computer->accounted_for = (ObSelection){0};\n    computer->hits_seen = computer->fruitless = 0;"
  - file: oceanbattle/ob_computer.c
    old: '    if (hits > chart->sunk_cells && !ob_rule(rules, OB_ONE_HIT_SINK))'
    new: "    computer->fruitless = hits == computer->hits_seen ? computer->fruitless + 1 : 0;\n    computer->hits_seen = hits;\n    if (hits > chart->sunk_cells && !ob_rule(rules, OB_ONE_HIT_SINK) && computer->fruitless < 6)"
