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
