format: 1
bugs:
- id: timeout-keeps-spent-rounds
  what: The automatic shut-off, unlike the key, keeps the counts of spent rounds, so after firing weapons and letting the unit time out the next Advanced game starts short of them.
  kind: state left over
  requirement: IDLE-2
  edits:
  - file: advanced-mission/am_power.c
    old: "    if (am.idle.reminders++ == REMINDERS)\n        switch_off();\n    else if"
    new: "    if (am.idle.reminders++ == REMINDERS) {\n        AmFleet fleets[AM_MAX_PLAYERS] = {am.game.sides[0].fleet, am.game.sides[1].fleet};\n        switch_off();\n        for (unsigned player = 0; player < AM_MAX_PLAYERS; player++)\n            for (unsigned ship = 0; ship < AM_ARMED_SHIPS; ship++)\n                am.game.sides[player].fleet.rounds_spent[ship] = fleets[player].rounds_spent[ship];\n    } else if"
- id: lost-planes-tally-survives-off
  what: The tally of downed planes that switches a gun off survives ON/OFF, so a player who loses one plane in each of two games, or two in the last, has a dead gun with planes still up.
  kind: state left over
  requirement: SCAN-5
  edits:
  - file: advanced-mission/am_console.h
    old: '    AmIdle idle;'
    new: "    AmIdle idle;\n    unsigned planes_downed[AM_MAX_PLAYERS];"
  - file: advanced-mission/am_result.c
    old: '        AM_ANNOUNCE(AM_SAY_BIRD_DOWN);'
    new: "        AM_ANNOUNCE(AM_SAY_BIRD_DOWN);\n        am.planes_downed[!am.game.player]++;"
  - file: advanced-mission/am_command.c
    old: '!am_fleet_planes_shot_down(am_own_fleet())'
    new: '!am_fleet_planes_shot_down(am_own_fleet()) && am.planes_downed[am.game.player] < AM_PLANES'
- id: idle-stamp-wraps-at-109-minutes
  what: The time of the last key is stored as 16 bits of tenths of a second, so once the batteries have been in for 109 minutes any key press makes the unit switch off at once.
  kind: long and short times
  requirement: IDLE-1
  edits:
  - file: advanced-mission/am_power.c
    old: .since = hal_now()}
    new: .since = (uint16_t)(hal_now() / 100) * 100u + hal_now() % 100}
- id: held-fire-confirms-itself
  what: The confirmation reads the level of Fire/Enter when FIRE WHEN READY ends, so one press held for about two seconds both confirms and launches a special weapon.
  kind: long and short times
  requirement: WEAPON-5
  edits:
  - file: advanced-mission/am_main.c
    old: "    am_idle_run();\n    am_voice_run();"
    new: "    bool was_sounding = am.voice.sounding;\n    am_idle_run();\n    am_voice_run();\n    unsigned fire = am.game.player * AM_KEYPAD_KEYS + AM_KEY_FIRE;\n    if (was_sounding && !am.voice.sounding && am.game.state == AM_CONFIRM && hal_keys_has(&am.debounce.closed, fire) &&\n        hal_keys_has(hal_keys(), fire)) {\n        press(fire);\n        am_voice_run();\n    }"
- id: shut-off-committed-early
  what: The shut-off is committed two seconds ahead, so Repeat pressed between 9:58 and 10:00 of idling is answered but the unit still beeps and loses the game.
  kind: input at the edge of a timer
  requirement: IDLE-1
  edits:
  - file: advanced-mission/am_power.c
    old: void am_idle_restart(void) {
    new: "void am_idle_restart(void)\n{\n    if (am.game.state != AM_OFF && am.idle.reminders == REMINDERS && am_idle_wake() - hal_now() <= 2000)\n        return;\n   "
- id: one-sinking-for-each-missile
  what: A launch has room for one sinking announcement, so a missile that finishes two ships at once names only the first.
  kind: extremes and two things at once
  requirement: SHOT-3
  edits:
  - file: advanced-mission/am_console.h
    old: '    AmIdle idle;'
    new: "    AmIdle idle;\n    bool sinking_told;"
  - file: advanced-mission/am_result.c
    old: '    AM_ANNOUNCE(AM_SAY_SUNK, .ship = (uint8_t)ship);'
    new: "    if (!am.sinking_told)\n        AM_ANNOUNCE(AM_SAY_SUNK, .ship = (uint8_t)ship);\n    am.sinking_told = true;"
  - file: advanced-mission/am_result.c
    old: '    am_order_cells(order, &cells);'
    new: "    am_order_cells(order, &cells);\n    am.sinking_told = false;"
- id: keypads-ghost-together
  what: While any key of the player on turn is down, a key on the other keypad is read as theirs, so an overlapping press by the opponent enters a digit, cancels or fires.
  kind: extremes and two things at once
  requirement: KEY-2
  edits:
  - file: advanced-mission/am_keypad.c
    old: '    if (keypad != am.game.player || am.game.state == AM_OVER)'
    new: "    for (unsigned own = 0; own < AM_KEYPAD_KEYS; own++)\n        if (hal_keys_has(&am.debounce.closed, am.game.player * AM_KEYPAD_KEYS + own))\n            keypad = am.game.player;\n    if (keypad != am.game.player || am.game.state == AM_OVER)"
- id: analyst-peeks-at-last-ship
  what: At skill 3, once the player has one ship left and the computer knows 50 cells, a plain shot that would miss is moved every other time onto that ship.
  kind: computer cheats late
  requirement: SKILL-1
  edits:
  - file: advanced-mission/am_battle.c
    old: "    if (order.kind == AM_SHOT)\n        return order;"
    new: "    unsigned known = 0;\n    for (AmCell cell = 0; cell < AM_CELLS; cell++)\n        known += am_own_side()->chart.marks[cell] != AM_UNKNOWN;\n    if (order.kind == AM_SHOT && am.game.skill == AM_SKILL_ANALYST && known >= 50 && known % 2 &&\n        am_fleet_ships_afloat(am_enemy_fleet()) == 1)\n        while (!am_enemy_fleet()->live[order.cell])\n            order.cell = (AmCell)((order.cell + 1) % AM_CELLS);\n    if (order.kind == AM_SHOT)\n        return order;"
- id: hunter-never-shoots-last-cell
  what: Skill 2 weighs every cell but the last, so it leaves J14 until all other cells are gone and plays worse than skill 1 against a fleet with a ship in that corner.
  kind: bias in layouts or the search
  requirement: SKILL-1
  edits:
  - file: advanced-mission/am_odds.c
    old: "    for (AmCell cell = 0; cell < AM_CELLS; cell++)\n        odds->of[cell] = chart->marks[cell] == AM_UNKNOWN ? 1"
    new: "    for (AmCell cell = 0; cell < AM_CELLS - 1; cell++)\n        odds->of[cell] = chart->marks[cell] == AM_UNKNOWN ? 1"
- id: cancel-forfeits-the-round
  what: A round is spent when the target is confirmed and Cancel does not give it back, so backing out at FIRE WHEN READY leaves the weapon a round short, or the Tomahawk unavailable unfired.
  kind: abandoned operation not rolled back
  requirement: WEAPON-5
  edits:
  - file: advanced-mission/am_command.c
    old: "    else if (am_is_weapon(order->kind) || order->kind == AM_GUN)\n        am_enter(AM_CONFIRM);\n    else"
    new: "    else if (am_is_weapon(order->kind) || order->kind == AM_GUN) {\n        if (am_is_weapon(order->kind))\n            am_own_fleet()->rounds_spent[order->kind]++;\n        am_enter(AM_CONFIRM);\n    } else"
  - file: advanced-mission/am_result.c
    old: '    if (am_is_weapon(order.kind))'
    new: '    if (am_is_weapon(order.kind) && am_computer_has_turn())'
- id: flying-plane-hit-on-wrong-grid
  what: A plane's cell is matched without asking which grid it is on, so a plane flying over the enemy's C3 is destroyed when its owner's ship is hit at C3.
  kind: one field with two meanings
  requirement: SCAN-3
  edits:
  - file: advanced-mission/am_fleet.c
    old: '        if (stands_on(&fleet->planes[plane], cell))'
    new: '        if (fleet->planes[plane].status != AM_UNPLACED && !am_fleet_plane_is_lost(fleet, plane) && fleet->planes[plane].cell == cell)'
- id: westward-torpedo-falls-short
  what: A torpedo fired along a row from column 14 fades one cell early, and so misses a ship in column 1.
  kind: mirror case differs
  requirement: WEAPON-4
  edits:
  - file: advanced-mission/am_order.c
    old: "        cells->at[cells->count++] = am_cell(row, column);\n    return true;\n}\n\nbool am_order_cells"
    new: "        if (column > 0 || column_step >= 0)\n            cells->at[cells->count++] = am_cell(row, column);\n    return true;\n}\n\nbool am_order_cells"
- id: bonus-for-shooting-old-damage
  what: The bonus is granted from the chart instead of the result, so in the Bonus mission a second shot at a hit cell of a floating ship is called a miss yet keeps the turn.
  kind: two sources of truth disagree
  requirement: MISSION-1
  edits:
  - file: advanced-mission/am_battle.c
    old: am.game.mission == AM_BONUS && hit;
    new: am.game.mission == AM_BONUS && (hit || am_own_side()->chart.marks[order.cell] == AM_DAMAGE);
- id: custom-ship-checked-at-ends-only
  what: A custom ship is checked for overlap only at the two ends typed, so one that crosses another with its middle is accepted, and the crossed ship can never sink.
  kind: validation by a shortcut
  requirement: SETUP-3
  edits:
  - file: advanced-mission/am_fleet.c
    old: '    return berth.at[berth.count - 1] == other_end && place(fleet, ship, &berth);'
    new: "    if (berth.at[berth.count - 1] != other_end || fleet->live[one_end] || fleet->live[other_end])\n        return false;\n    for (unsigned i = 0; i < berth.count; i++)\n        fleet->live[berth.at[i]] = false;\n    return place(fleet, ship, &berth);"
- id: planes-outlive-switch-off
  what: Switching off clears the game field by field and forgets the planes, so after an Advanced game Recon 1 gets INCORRECT COORDINATES on the carrier cell where it was left standing, and a plane that player 2 left flying gives BIRD DOWN in the next solo game.
  kind: state left over
  requirement: IDLE-2
  edits:
  - file: advanced-mission/am_power.c
    old: '    am.game = (AmGame){.state = AM_OFF};

      '
    new: "    am_enter_silently(AM_OFF);\n    am.game.player = AM_PLAYER_1;\n    for (AmSide *side = am.game.sides; side < am.game.sides + AM_MAX_PLAYERS; side++) {\n        side->chart = (AmChart){0};\n        for (AmCell cell = 0; cell < AM_CELLS; cell++)\n            side->fleet.live[cell] = false;\n        for (AmShip ship = AM_CARRIER; ship < AM_SHIPS; ship++)\n            side->fleet.live_count[ship] = 0;\n        for (unsigned ship = 0; ship < AM_ARMED_SHIPS; ship++)\n            side->fleet.rounds_spent[ship] = 0;\n    }\n"
- id: abandoned-game-mutes-sinkings
  what: The flags that make each sinking be told once are cleared by a victory but not by switching off, so a ship sunk in a game that was abandoned sinks without TARGET NEUTRALIZED in the next game.
  kind: state left over
  requirement: SHOT-3
  edits:
  - file: advanced-mission/am_console.h
    old: '    AmIdle idle;

      '
    new: "    AmIdle idle;\n    uint8_t sinkings_told[AM_MAX_PLAYERS]; /* a bit for each ship */\n"
  - file: advanced-mission/am_result.c
    old: '    AM_ANNOUNCE(AM_SAY_SUNK, .ship = (uint8_t)ship);

      '
    new: "    if (!(am.sinkings_told[am.game.player] >> ship & 1))\n        AM_ANNOUNCE(AM_SAY_SUNK, .ship = (uint8_t)ship);\n    am.sinkings_told[am.game.player] |= (uint8_t)(1u << ship);\n"
  - file: advanced-mission/am_battle.c
    old: '        am_enter(AM_OVER);

      '
    new: "        am.sinkings_told[AM_PLAYER_1] = am.sinkings_told[AM_PLAYER_2] = 0;\n        am_enter(AM_OVER);\n"
- id: idle-deadline-microsecond-wrap
  what: The idle deadline is compared in 32-bit microseconds, which wrap 71 min 35 s after power is applied, so playing in the minute before that makes the deadline look past, and the unit prompts early or beeps and switches off in mid-game.
  kind: long times and counter wraps
  requirement: IDLE-1
  edits:
  - file: advanced-mission/am_power.c
    old: "    if (hal_now() < am_idle_wake())\n        return;\n"
    new: "    uint32_t now_us = hal_now() * 1000u, due_us = am_idle_wake() * 1000u;\n    if (am.game.state == AM_OFF || now_us < due_us)\n        return;\n"
- id: unlimited-sonar-is-255
  what: The sonar is booked like ammunition with 255 standing for unlimited, so a player who has swept 255 times in one game hears MISSILE UNAVAILABLE although the submarine floats.
  kind: long times and counter wraps
  requirement: SCAN-1
  edits:
  - file: advanced-mission/am_fleet.h
    old: '    uint8_t rounds_spent[AM_ARMED_SHIPS];

      '
    new: "    uint8_t rounds_spent[AM_ARMED_SHIPS];\n    uint8_t sweeps_spent;\n"
  - file: advanced-mission/am_fleet.h
    old: AM_PLANES = 2 };
    new: AM_PLANES = 2, AM_UNLIMITED = UINT8_MAX };
  - file: advanced-mission/am_result.c
    old: '    AM_ANNOUNCE(AM_FX_PING);

      '
    new: "    am_own_fleet()->sweeps_spent++;\n    AM_ANNOUNCE(AM_FX_PING);\n"
  - file: advanced-mission/am_command.c
    old: '        AM_ANNOUNCE(AM_SAY_SONAR_READY);

      '
    new: "        if (am_own_fleet()->sweeps_spent >= AM_UNLIMITED) {\n            refuse_order((AmSound){.id = AM_SAY_NO_AMMUNITION});\n            return;\n        }\n        AM_ANNOUNCE(AM_SAY_SONAR_READY);\n"
- id: last-half-second-wake-too-late
  what: The shut-off is scheduled half a second ahead on a timer that keys do not cancel, so Repeat pressed in the last 500 ms of the ten minutes starts to speak and is then cut off by the three beeps, and the game is lost.
  kind: input at the edge of a timer
  requirement: IDLE-1
  edits:
  - file: advanced-mission/am_console.h
    old: '    AmIdle idle;

      '
    new: "    AmIdle idle;\n    HalTime off_at; /* 0 unless a shut-off is under way */\n"
  - file: advanced-mission/am_power.c
    old: SHUT_OFF_MS = 600000 };
    new: SHUT_OFF_MS = 600000, AMPLIFIER_WAKE_MS = 500 };
  - file: advanced-mission/am_power.c
    old: '    am.game = (AmGame){.state = AM_OFF};

      '
    new: "    am.game = (AmGame){.state = AM_OFF};\n    am.off_at = 0;\n"
  - file: advanced-mission/am_power.c
    old: '    if (am.idle.reminders < REMINDERS)

      '
    new: "    if (am.off_at)\n        return am.off_at;\n    if (am.idle.reminders < REMINDERS)\n"
  - file: advanced-mission/am_power.c
    old: am.idle.since + SHUT_OFF_MS;
    new: am.idle.since + SHUT_OFF_MS - AMPLIFIER_WAKE_MS;
  - file: advanced-mission/am_power.c
    old: "    if (am.idle.reminders++ == REMINDERS)\n        switch_off();\n"
    new: "    if (am.off_at)\n        switch_off();\n    else if (am.idle.reminders++ == REMINDERS)\n        am.off_at = am.idle.since + SHUT_OFF_MS;\n"
- id: type-ahead-at-every-seam
  what: A 40 ms allowance for keys pressed just before the speech ends looks at the present sound instead of the last one, so Fire or Cancel from the player next on turn in the last 40 ms of the launch or explosion is obeyed and the shot's result is never spoken.
  kind: input at the edge of a timer
  requirement: SHOT-1
  edits:
  - file: advanced-mission/am_main.c
    old: 'static void press(unsigned key)

      '
    new: '/* Players anticipate the end of a prompt. */

      enum { TYPE_AHEAD_MS = 40 };

      static bool listening(void) { return !am.voice.sounding || am.voice.next_at - hal_now() <= TYPE_AHEAD_MS; }


      static void press(unsigned key)

      '
  - file: advanced-mission/am_main.c
    old: AM_OFF && !am.voice.sounding)
    new: AM_OFF && listening())
- id: held-key-blocks-other-keypad
  what: A guard against matrix ghosting drops a press while any contact of the other keypad is closed, so when the waiting player rests a finger on a key, the player on turn gets silence or INCORRECT COORDINATES for a good order.
  kind: two things at once
  requirement: KEY-2
  edits:
  - file: advanced-mission/am_main.c
    old: 'static void press(unsigned key)

      '
    new: "/* The keypads share their scan lines, so contacts closed on both could be ghosts. */\nstatic bool may_be_ghost(unsigned key)\n{\n    unsigned other = key < AM_KEYPAD_KEYS ? AM_KEYPAD_KEYS : 0;\n    for (unsigned i = 0; i < AM_KEYPAD_KEYS; i++)\n        if (hal_keys_has(hal_keys(), other + i))\n            return true;\n    return false;\n}\n\nstatic void press(unsigned key)\n"
  - file: advanced-mission/am_main.c
    old: AM_OFF && !am.voice.sounding)
    new: AM_OFF && !am.voice.sounding && !may_be_ghost(key))
- id: sonar-contact-keeps-true-cells
  what: The sonar charts the cells that answered instead of the whole area, so once the skill 3 computer has spent its weapons in an Advanced game, its first shot after PRECISE LOCATION UNCONFIRMED practically always hits.
  kind: computer cheats late in a game
  requirement: SKILL-1
  edits:
  - file: advanced-mission/am_result.c
    old: "    if (any_live(area)) {\n        AM_ANNOUNCE(AM_SAY_SONAR_CONTACT);\n        chart()->contact = *area;\n"
    new: "    AmCells echoes = {0};\n    for (unsigned i = 0; i < area->count; i++)\n        if (is_live(area->at[i]))\n            echoes.at[echoes.count++] = area->at[i];\n    if (echoes.count) {\n        AM_ANNOUNCE(AM_SAY_SONAR_CONTACT);\n        chart()->contact = echoes;\n"
- id: random-fleet-never-on-j14
  what: Random placement draws the bow from a range one too short along the ship, so over any number of games no automatic or computer fleet is ever read out or hit on JULIET 14, though every row and column is used.
  kind: statistical bias
  requirement: SETUP-4
  edits:
  - file: advanced-mission/am_fleet.c
    old: "        AmCell first = (AmCell)am_random_below(random, AM_CELLS);\n        AmDirection direction = am_random_below(random, AM_DIRECTIONS);\n"
    new: "        AmDirection direction = am_random_below(random, AM_DIRECTIONS);\n        unsigned rows = AM_ROWS - (direction == AM_DOWN ? AM_SHIP_LENGTHS[ship] : 0);\n        unsigned columns = AM_COLUMNS - (direction == AM_ACROSS ? AM_SHIP_LENGTHS[ship] : 0);\n        int row = (int)am_random_below(random, rows);\n        AmCell first = am_cell(row, (int)am_random_below(random, columns));\n"
- id: analyst-blind-to-a1
  what: A count-down loop over berths stops before cell 0, so skill 3 gives ALPHA 1 no weight, and against a ship lying there it searches the rest of the sea and then fires at random, repeats included, playing worse than skill 1.
  kind: statistical bias
  requirement: SKILL-1
  edits:
  - file: advanced-mission/am_odds.c
    old: for (AmCell first = 0; first < AM_CELLS; first++)
    new: for (AmCell first = AM_CELLS - 1; first > 0; first--)
- id: cancel-at-confirm-forgets-pattern
  what: Cancel at FIRE WHEN READY wipes the whole order but for its kind, so a player who chose pattern 2, cancels and enters a new target hears the hits of pattern 1, or INCORRECT COORDINATES for a good torpedo path.
  kind: cancel undoes too much
  requirement: WEAPON-3
  edits:
  - file: advanced-mission/am_keypad.c
    old: '    if (key == AM_KEY_CANCEL)

      '
    new: "    if (key == AM_KEY_CANCEL && am.game.state == AM_CONFIRM)\n        am.game.order = (AmOrder){.kind = am.game.order.kind}; /* forget the target */\n    if (key == AM_KEY_CANCEL)\n"
- id: carrier-sinking-revives-gun
  what: A sinking carrier marks every plane that is not flying as lost on deck, shot-down ones too, so a player who lost both planes to the gun and then loses the carrier hears BANDIT SIGHTED from a gun key that should stay dead.
  kind: one status overwrites another
  requirement: SCAN-5
  edits:
  - file: advanced-mission/am_fleet.c
    old: "    for (unsigned plane = 0; plane < AM_PLANES; plane++)\n        if (stands_on(&fleet->planes[plane], cell))\n"
    new: "    bool deck_gone = ship == AM_CARRIER && !am_fleet_floats(fleet, ship);\n    for (unsigned plane = 0; plane < AM_PLANES; plane++)\n        if (stands_on(&fleet->planes[plane], cell) || (deck_gone && fleet->planes[plane].status != AM_FLYING))\n"
- id: flak-miss-charts-enemy-water
  what: A miss of the anti-aircraft gun is pegged on the target chart, and plain shots at pegged water skip the look-up, so a later shot at the same coordinates gets RADAR CONFIRMS MISS although an enemy ship lies there.
  kind: two grids confused
  requirement: SHOT-1
  edits:
  - file: advanced-mission/am_result.c
    old: '        AM_ANNOUNCE(AM_SAY_GUN_MISSED);

      '
    new: "        AM_ANNOUNCE(AM_SAY_GUN_MISSED);\n        am_chart_note_clear(chart(), cell);\n"
  - file: advanced-mission/am_result.c
    old: '        if (launch(&cells))

      '
    new: "        if (chart()->marks[order.cell] == AM_WATER)\n            AM_ANNOUNCE(AM_FX_LAUNCH);\n        else if (launch(&cells))\n"
- id: refused-flight-moves-plane
  what: A flight's destination is stored in the plane before it is checked, so after INCORRECT COORDINATES for an edge cell and Cancel, the plane's scans no longer report the ships around its true place and the gun misses it there.
  kind: refused order has an effect
  requirement: SCAN-2
  edits:
  - file: advanced-mission/am_command.c
    old: '    if (!am_entry_read(&order->cell, 1) || !am_order_cells(*order, &cells))

      '
    new: "    bool read = am_entry_read(&order->cell, 1);\n    if (read && order->kind == AM_FLIGHT)\n        am_own_fleet()->planes[order->plane].cell = order->cell;\n    if (!read || !am_order_cells(*order, &cells))\n"
- id: tomahawk-ninth-cell-no-explosion
  what: A launch gathers its hits in an 8-bit mask, so a Tomahawk whose only hit is the bottom right of its nine cells says RADAR CONFIRMS HIT with no explosion before it.
  kind: type too narrow
  requirement: SHOT-1
  edits:
  - file: advanced-mission/am_result.c
    old: '    bool hit = any_live(cells);

      '
    new: "    uint8_t hits = 0;\n    for (unsigned i = 0; i < cells->count; i++)\n        hits |= is_live(cells->at[i]) << i;\n    bool hit = hits != 0;\n"
- id: overlap-probed-at-ends-and-middle
  what: Custom placement looks for other ships only under the two ends and the middle cell, so a battleship that crosses the carrier with its second cell from the top or left is accepted without INCORRECT COORDINATES, and the carrier can then never be sunk.
  kind: incomplete validation
  requirement: SETUP-3
  edits:
  - file: advanced-mission/am_fleet.c
    old: 'static bool place(AmFleet *fleet, AmShip ship, const AmCells *berth)

      {

      '
    new: 'static bool is_free(const AmFleet *fleet, const AmCells *berth)

      {

      '
  - file: advanced-mission/am_fleet.c
    old: "            return false;\n    for (unsigned i = 0; i < berth->count; i++) {\n"
    new: "            return false;\n    return true;\n}\n\nstatic bool place(AmFleet *fleet, AmShip ship, const AmCells *berth)\n{\n    for (unsigned i = 0; i < berth->count; i++) {\n"
  - file: advanced-mission/am_fleet.c
    old: '    return berth.at[berth.count - 1] == other_end &&'
    new: "    if (fleet->live[one_end] || fleet->live[berth.at[berth.count / 2]] || fleet->live[other_end])\n        return false;\n    return berth.at[berth.count - 1] == other_end &&"
  - file: advanced-mission/am_fleet.c
    old: '&berth) && place(fleet, ship, &berth))'
    new: '&berth) && is_free(fleet, &berth) && place(fleet, ship, &berth))'
- id: chart-keeps-sunk-list
  what: Switching off pulls the pegs from the charts but keeps their lists of sunk ships, so after the computer has won a game, skill 3 has no ship to look for in the next and fires at random, repeats included, playing worse than skill 1.
  kind: state left over
  requirement: SKILL-1
  edits:
  - file: advanced-mission/am_power.c
    old: '    am.game = (AmGame){.state = AM_OFF};

      '
    new: "    AmGame *game = &am.game;\n    game->state = AM_OFF;\n    game->player = AM_PLAYER_1;\n    for (AmSide *side = game->sides; side < game->sides + AM_MAX_PLAYERS; side++) {\n        side->fleet = (AmFleet){0};\n        side->chart.contact.count = 0;\n        for (AmCell cell = 0; cell < AM_CELLS; cell++)\n            side->chart.marks[cell] = AM_UNKNOWN;\n    }\n"
- id: abandoned-setup-keeps-ships
  what: Switching off wipes the boards only once a battle has begun, so ships entered in a setup that was abandoned with ON/OFF stay on the grid, and in the next game the same places get INCORRECT COORDINATES and shots at that empty water are called hits.
  kind: state left over
  requirement: IDLE-2
  edits:
  - file: advanced-mission/am_power.c
    old: '    am.game = (AmGame){.state = AM_OFF};

      '
    new: "    if (am.game.state >= AM_ORDERS) /* before the battle there is no game to lose */\n        am.game = (AmGame){0};\n    am.game.state = AM_OFF;\n    am.game.player = AM_PLAYER_1;\n"
- id: reminder-count-survives-off
  what: ON/OFF restarts the idle clock but not the count of reminders, so a unit that timed out and is switched on and left alone gives none of its prompts at 1, 2 and 3 minutes before it beeps off again.
  kind: state left over
  requirement: IDLE-1
  edits:
  - file: advanced-mission/am_main.c
    old: "    am_idle_restart();\n    if (key == KEY_POWER)\n        am_power_toggle();\n    else if (am.game.state != AM_OFF && !am.voice.sounding)\n        am_keypad_press(key / AM_KEYPAD_KEYS, key % AM_KEYPAD_KEYS);\n"
    new: "    if (key == KEY_POWER) {\n        am.idle.since = hal_now();\n        am_power_toggle();\n        return;\n    }\n    if (am.game.state == AM_OFF)\n        return;\n    am_idle_restart();\n    if (!am.voice.sounding)\n        am_keypad_press(key / AM_KEYPAD_KEYS, key % AM_KEYPAD_KEYS);\n"
  - file: advanced-mission/am_power.c
    old: am.idle.reminders++ == REMINDERS
    new: am.idle.reminders++ >= REMINDERS
- id: shut-off-alarm-past-the-hour
  what: The shut-off is an alarm on a clock that counts within the hour, and the ten minutes are added without a carry, so when the last key falls in minutes 50 to 59 of any hour since power was applied, the three reminders come but the unit never beeps or switches off.
  kind: long times and wraps
  requirement: IDLE-1
  edits:
  - file: advanced-mission/am_power.c
    old: 'HalTime am_idle_wake(void)

      '
    new: "enum { HOUR_MS = 3600000 };\n\n/* When the clock, which counts within the hour, next shows this reading. */\nstatic HalTime alarm_at(HalTime from, HalTime reading)\n{\n    if (reading >= HOUR_MS)\n        return HAL_NEVER;\n    return from + (reading + HOUR_MS - from % HOUR_MS) % HOUR_MS;\n}\n\nHalTime am_idle_wake(void)\n"
  - file: advanced-mission/am_power.c
    old: return am.idle.since + SHUT_OFF_MS;
    new: return alarm_at(am.idle.since, am.idle.since % HOUR_MS + SHUT_OFF_MS);
- id: debounce-stamp-comes-round
  what: Debounce stamps are cut to 16 bits and never retired, so the 8 ms dead time of a key comes round every 65.536 s after its release, and a clean press of Repeat or any other key in that window gets no answer.
  kind: long times and wraps
  requirement: KEY-1
  edits:
  - file: common/debounce.h
    old: HalTime settled_at[HAL_MAX_KEYS];
    new: uint16_t settled_at[HAL_MAX_KEYS];
  - file: common/debounce.c
    old: = now + DEBOUNCE_MS;
    new: = (uint16_t)(now + DEBOUNCE_MS);
  - file: common/debounce.c
    old: now >= debounce->settled_at[key]
    new: (uint16_t)(debounce->settled_at[key] - now - 1) >= DEBOUNCE_MS
- id: on-during-beeps-powers-down
  what: The power-down waits for the voice to finish and switching on does not call it off, so ON/OFF pressed again within the 600 ms of the three beeps asks for the number of players and then leaves the unit off, deaf to the answer.
  kind: edge of a timer
  requirement: SETUP-1
  edits:
  - file: advanced-mission/am_console.h
    old: '    AmIdle idle;

      '
    new: "    AmIdle idle;\n    bool powering_down; /* the supply is held until the beeps are over */\n"
  - file: advanced-mission/am_power.c
    old: '    am.game = (AmGame){.state = AM_OFF};

      '
    new: "    am.game = (AmGame){.state = AM_OFF};\n    am.powering_down = true;\n"
  - file: advanced-mission/am_voice.c
    old: "    else\n        am.voice.sounding = false;\n"
    new: "    else\n        am.voice.sounding = false;\n    if (am.powering_down && !am.voice.sounding) {\n        am.powering_down = false;\n        am.game.state = AM_OFF;\n    }\n"
- id: key-during-reminder-not-activity
  what: The idle timer is restarted only by keys that get past the speech lock, so Repeat pressed while the third reminder is still speaking does not count, no more reminders come, and the unit beeps and loses the game seven minutes after that press.
  kind: edge of a timer
  requirement: IDLE-1
  edits:
  - file: advanced-mission/am_main.c
    old: "    am_idle_restart();\n    if (key == KEY_POWER)\n        am_power_toggle();\n    else if (am.game.state != AM_OFF && !am.voice.sounding)\n        am_keypad_press(key / AM_KEYPAD_KEYS, key % AM_KEYPAD_KEYS);\n"
    new: "    if (key != KEY_POWER && (am.game.state == AM_OFF || am.voice.sounding))\n        return;\n    am_idle_restart();\n    if (key == KEY_POWER)\n        am_power_toggle();\n    else\n        am_keypad_press(key / AM_KEYPAD_KEYS, key % AM_KEYPAD_KEYS);\n"
- id: voice-queue-sized-for-salvo
  what: The voice queue holds 40 sounds, ample for a Salvo turn, and drops the rest, so when the computer runs off nine or more hits in one Bonus turn against ships laid side by side, the speech stops short and the last result and the call for orders are never heard.
  kind: extremes
  requirement: SHOT-1
  edits:
  - file: advanced-mission/am_console.h
    old: '/* The longest announcement has 76 sounds: a miss, and then the computer sinks a whole fleet in one Bonus turn. */

      enum { AM_MAX_SOUNDS = 76 };'
    new: '/* The longest announcement is the computer''s five shots in Salvo, with some room to spare. */

      enum { AM_MAX_SOUNDS = 40 };'
  - file: advanced-mission/am_voice.c
    old: '    am.voice.sounds[am.voice.count++] = sound;'
    new: "    if (am.voice.count < AM_MAX_SOUNDS)\n        am.voice.sounds[am.voice.count++] = sound;"
- id: plane-survives-sinking-hit
  what: A hit that sinks a ship returns before the planes are looked at, so a plane standing on the last cell of the carrier to be hit survives, and its key says RECON REPORTING and flies it instead of saying RECON DESTROYED.
  kind: two things at once
  requirement: SCAN-3
  edits:
  - file: advanced-mission/am_fleet.c
    old: '    fleet->live_count[ship]--;

      '
    new: "    if (--fleet->live_count[ship] == 0)\n        return ship;\n"
- id: skill-1-fires-from-wreck
  what: Skill 1 checks only the ammunition when it thinks of a weapon, so after the player sinks an armed ship with rounds left in an Advanced game, that ship is still heard REPORTING and fires its weapon.
  kind: computer cheats
  requirement: WEAPON-5
  edits:
  - file: advanced-mission/am_computer.c
    old: ship < AM_ARMED_SHIPS && can_fire(fleet, ship) ?
    new: ship < AM_ARMED_SHIPS && am_fleet_has_ammunition(fleet, ship) ?
- id: water-round-wreck-peeks
  what: A sinking pegs the water round the wreck and consults the real fleet to spare touching ships, so as wrecks pile up the computer rules out dozens of cells that it never tried, and its later plain shots beside a sunk ship never miss.
  kind: computer cheats
  requirement: SKILL-1
  edits:
  - file: advanced-mission/am_result.c
    old: 'static void strike(AmCell cell, AmSoundId line)

      '
    new: "/* Saves shots round a wreck. Ships may touch, so their cells must stay open. */\nstatic void peg_round_wrecks(void)\n{\n    for (AmCell cell = 0; cell < AM_CELLS; cell++) {\n        if (chart()->marks[cell] != AM_WRECK)\n            continue;\n        for (int row = am_row(cell) - 1; row <= am_row(cell) + 1; row++)\n            for (int column = am_column(cell) - 1; column <= am_column(cell) + 1; column++)\n                if (am_on_grid(row, column) && !is_live(am_cell(row, column)))\n                    am_chart_note_clear(chart(), am_cell(row, column));\n    }\n}\n\nstatic void strike(AmCell cell, AmSoundId line)\n"
  - file: advanced-mission/am_result.c
    old: '    am_chart_note_sinking(chart(), cell, ship);

      '
    new: "    am_chart_note_sinking(chart(), cell, ship);\n    peg_round_wrecks();\n"
- id: computer-fleet-shuns-column-14
  what: The computer's own placement routine draws the bow's column from a range one too short, so although fleets that are read aloud use the whole grid, over any number of solo games every shot at column 14 is called a miss.
  kind: statistical bias
  requirement: SKILL-1
  edits:
  - file: advanced-mission/am_setup.c
    old: "    for (AmShip ship = AM_CARRIER; ship < AM_SHIPS; ship++)\n        am_fleet_place_at_random(am_enemy_fleet(), ship, &am.random);\n"
    new: "    for (AmShip ship = AM_CARRIER; ship < AM_SHIPS;) {\n        bool down = am_random_below(&am.random, AM_DIRECTIONS) == AM_DOWN;\n        int height = down ? AM_SHIP_LENGTHS[ship] : 1, width = down ? 1 : AM_SHIP_LENGTHS[ship];\n        int row = (int)am_random_below(&am.random, (unsigned)(AM_ROWS - height + 1));\n        int column = (int)am_random_below(&am.random, (unsigned)(AM_COLUMNS - width));\n        AmCell stern = am_cell(row + height - 1, column + width - 1);\n        if (am_fleet_place_between(am_enemy_fleet(), ship, am_cell(row, column), stern))\n            ship++;\n    }\n"
- id: reminder-empties-entry
  what: The idle reminder re-enters the present state to get its prompt, which empties the entry, so a player who types a letter, thinks for over a minute and then adds the number and Fire hears INCORRECT COORDINATES.
  kind: timer disturbs input
  requirement: IDLE-1
  edits:
  - file: advanced-mission/am_power.c
    old: '        am_prompt();'
    new: '        am_enter(am.game.state);'
- id: corner-torpedo-ignores-pattern
  what: A torpedo takes its heading from the edge that it starts on, top and bottom first, and uses the pattern only to check the cell, so pattern 2 from a corner runs along the column, fading past ships in the row or reporting a hit in the column.
  kind: ambiguous input
  requirement: WEAPON-4
  edits:
  - file: advanced-mission/am_order.c
    old: "    int row_step = along_column ? inward(row, AM_ROWS) : 0;\n    int column_step = along_column ? 0 : inward(column, AM_COLUMNS);\n    if (!row_step && !column_step)\n        return false;\n"
    new: "    int row_step = inward(row, AM_ROWS), column_step = inward(column, AM_COLUMNS);\n    if (!(along_column ? row_step : column_step))\n        return false;\n    if (row_step)\n        column_step = 0; /* never diagonally */\n"
- id: repeat-merges-like-lines
  what: Repeat skips a line that has the same id as the sound before it, without comparing the cells, so after a missile with several hits or a plane scan with several sightings it names only the first cell of the run.
  kind: lossy replay
  requirement: KEY-1
  edits:
  - file: advanced-mission/am_voice.c
    old: "    for (unsigned i = 0; i < count; i++)\n        if (!am_is_effect(am.voice.sounds[i]))\n            am_voice_add(am.voice.sounds[i]);\n"
    new: "    uint8_t before = AM_FX_BEEP;\n    for (unsigned i = 0; i < count; i++) {\n        AmSound sound = am.voice.sounds[i];\n        if (!am_is_effect(sound) && sound.id != before) /* no stutter */\n            am_voice_add(sound);\n        before = sound.id;\n    }\n"
- id: ship-wraps-round-row-end
  what: Custom placement judges a ship by the difference of its ends' cell numbers, so one typed across the end of a row, such as a patrol boat from A14 to B1, is accepted without INCORRECT COORDINATES and is later hit on both sides of the grid.
  kind: flat index geometry
  requirement: SETUP-3
  edits:
  - file: advanced-mission/am_fleet.c
    old: "    AmDirection direction = am_row(one_end) == am_row(other_end) ? AM_ACROSS : AM_DOWN;\n    AmCells berth;\n    if (!am_berth(one_end, direction, AM_SHIP_LENGTHS[ship], &berth))\n        return false;\n"
    new: "    unsigned stride = am_column(one_end) == am_column(other_end) ? AM_COLUMNS : 1;\n    AmCells berth = {.count = AM_SHIP_LENGTHS[ship]};\n    if ((unsigned)(other_end - one_end) != stride * (berth.count - 1))\n        return false;\n    for (unsigned i = 0; i < berth.count; i++)\n        berth.at[i] = (AmCell)(one_end + i * stride);\n"
