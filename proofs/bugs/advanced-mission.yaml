# Bugs to seed in the talking console's firmware, one at a time. Each must be caught under its requirement.
# A file is relative to firmware-under-test/, and `old` occurs in it exactly once.
format: 1
bugs:
  - id: mission-confirmed-as-classic
    what: Every mission is confirmed as the Classic one.
    requirement: SETUP-1
    edits:
      - file: advanced-mission/am_script.c
        old: 'MISSIONS[line.choice]'
        new: 'MISSIONS[line.ship]'

  - id: second-fleet-asked-of-player-1
    what: Player 2's fleet is asked for with player 1's prompt.
    requirement: SETUP-1
    edits:
      - file: advanced-mission/am_prompt.c
        old: 'game->player == AM_PLAYER_1 ? AM_SAY_ASK_FLEET_1 : AM_SAY_ASK_FLEET_2'
        new: 'AM_SAY_ASK_FLEET_1'

  - id: skill-never-asked
    what: A game for one goes straight to the mission.
    requirement: SETUP-2
    edits:
      - file: advanced-mission/am_setup.c
        old: 'am_enter(am.game.solo ? AM_SKILL : AM_MISSION);'
        new: 'am_enter(AM_MISSION);'

  - id: ships-may-cross
    what: A ship that is typed in may lie over another.
    requirement: SETUP-3
    edits:
      - file: advanced-mission/am_fleet.c
        old: '    return berth.at[berth.count - 1] == other_end && place(fleet, ship, &berth);'
        new: "    for (unsigned i = 0; i < berth.count && berth.at[berth.count - 1] == other_end; i++)\n        fleet->live[berth.at[i]] = false;\n    return berth.at[berth.count - 1] == other_end && place(fleet, ship, &berth);"

  - id: long-ship-accepted
    what: Two ends that are too far apart are accepted.
    requirement: SETUP-3
    edits:
      - file: advanced-mission/am_fleet.c
        old: 'berth.at[berth.count - 1] == other_end'
        new: 'berth.at[berth.count - 1] <= other_end'

  - id: ends-in-one-order-only
    what: A ship is refused if its bottom or right end is typed first.
    requirement: SETUP-3
    edits:
      - file: advanced-mission/am_fleet.c
        old: 'return am_fleet_place_between(fleet, ship, other_end, one_end);'
        new: 'return false;'

  - id: automatic-ship-read-short
    what: An automatic ship's far end is read out one cell short.
    requirement: SETUP-4
    edits:
      - file: advanced-mission/am_setup.c
        old: 'berth.at[berth.count - 1]'
        new: 'berth.at[berth.count - 2]'

  - id: planes-share-a-cell
    what: Both planes may stand on one cell.
    requirement: SETUP-5
    edits:
      - file: advanced-mission/am_fleet.c
        old: "    if (stands_on(&fleet->planes[0], cell))\n        return false;\n"
        new: ''

  - id: plane-on-any-ship
    what: A plane may stand on any ship.
    requirement: SETUP-5
    edits:
      - file: advanced-mission/am_fleet.c
        old: '!fleet->live[cell] || fleet->ship_at[cell] != AM_CARRIER'
        new: '!fleet->live[cell]'

  - id: cancel-keeps-the-entry
    what: Cancel says the prompt but keeps what was typed.
    requirement: KEY-1
    edits:
      - file: advanced-mission/am_keypad.c
        old: "    if (key == AM_KEY_CANCEL)\n        am_enter(state_after_cancel());\n    else\n"
        new: "    if (key == AM_KEY_CANCEL) {\n        am.game.state = state_after_cancel();\n        am_prompt();\n    } else\n"

  - id: repeat-says-only-the-prompt
    what: Repeat says the prompt in place of the whole announcement.
    requirement: KEY-1
    edits:
      - file: advanced-mission/am_keypad.c
        old: 'am_voice_repeat();'
        new: 'am_prompt();'

  - id: either-keypad-works
    what: The keypad of the player who is not on turn works too.
    requirement: KEY-2
    edits:
      - file: advanced-mission/am_keypad.c
        old: 'keypad != am.game.player || '
        new: 'keypad >= AM_MAX_PLAYERS || '

  - id: repeat-only-on-turn
    what: Repeat is dead on the keypad of the player who is not on turn.
    requirement: KEY-2
    edits:
      - file: advanced-mission/am_keypad.c
        old: 'if (key == AM_KEY_REPEAT) {'
        new: 'if (key == AM_KEY_REPEAT && keypad == am.game.player) {'

  - id: early-shut-off
    what: The unit switches off after 9 minutes.
    requirement: IDLE-1
    edits:
      - file: advanced-mission/am_power.c
        old: 'SHUT_OFF_MS = 600000'
        new: 'SHUT_OFF_MS = 540000'

  - id: two-reminders
    what: The third reminder never comes.
    requirement: IDLE-1
    edits:
      - file: advanced-mission/am_power.c
        old: 'REMINDERS = 3'
        new: 'REMINDERS = 2'

  - id: two-beeps
    what: Switching off gives two beeps.
    requirement: IDLE-2
    edits:
      - file: advanced-mission/am_power.c
        old: 'BEEPS = 3'
        new: 'BEEPS = 2'

  - id: miss-explodes
    what: A miss has an explosion too.
    requirement: SHOT-1
    edits:
      - file: advanced-mission/am_result.c
        old: '        AM_ANNOUNCE(AM_SAY_MISS,'
        new: "        AM_ANNOUNCE(AM_FX_EXPLOSION);\n        AM_ANNOUNCE(AM_SAY_MISS,"

  - id: miss-told-one-column-left
    what: A miss in the last column is spoken as column 13.
    requirement: SHOT-1
    edits:
      - file: advanced-mission/am_result.c
        old: 'AM_SAY_MISS, .cell = order.cell'
        new: 'AM_SAY_MISS, .cell = (AmCell)(order.cell - (am_column(order.cell) == 13))'

  - id: second-shot-hits-again
    what: A second shot on a hit cell is told as a hit.
    requirement: SHOT-2
    edits:
      - file: advanced-mission/am_result.c
        old: "    case AM_SHOT:\n"
        new: "    case AM_SHOT:\n        if (chart()->marks[order.cell] >= AM_DAMAGE) {\n            AM_ANNOUNCE(AM_FX_LAUNCH);\n            AM_ANNOUNCE(AM_FX_EXPLOSION);\n            AM_ANNOUNCE(AM_SAY_HIT, .cell = order.cell);\n            return true;\n        }\n"

  - id: submarine-sinks-as-destroyer
    what: The submarine's sinking is announced with the name of the other ship of its length.
    requirement: SHOT-3
    edits:
      - file: advanced-mission/am_result.c
        old: 'AM_SAY_SUNK, .ship = (uint8_t)ship'
        new: 'AM_SAY_SUNK, .ship = (uint8_t)(ship == AM_SUBMARINE ? AM_DESTROYER : ship)'

  - id: fourth-sinking-wins
    what: The game is won with one ship still afloat.
    requirement: SHOT-3
    edits:
      - file: advanced-mission/am_battle.c
        old: 'am_fleet_ships_afloat(am_enemy_fleet()) == 0'
        new: 'am_fleet_ships_afloat(am_enemy_fleet()) <= 1'

  - id: salvo-counts-enemy-ships
    what: A salvo has one shot for each of the enemy's ships.
    requirement: MISSION-1
    edits:
      - file: advanced-mission/am_battle.c
        old: 'am_fleet_ships_afloat(am_own_fleet())'
        new: 'am_fleet_ships_afloat(am_enemy_fleet())'

  - id: bonus-in-advanced
    what: A hit earns another shot in the Advanced mission too.
    requirement: MISSION-1
    edits:
      - file: advanced-mission/am_battle.c
        old: 'am.game.mission == AM_BONUS && hit'
        new: 'am.game.mission >= AM_BONUS && hit'

  - id: salvo-misses-held-back
    what: In Salvo a miss is spoken only for the last shot of the turn.
    requirement: MISSION-2
    edits:
      - file: advanced-mission/am_result.c
        old: '        AM_ANNOUNCE(AM_SAY_MISS,'
        new: "        if (am.game.orders_left == 1)\n            AM_ANNOUNCE(AM_SAY_MISS,"

  - id: exocet-patterns-swapped
    what: The Exocet's pattern 1 is the plus and pattern 2 the X.
    requirement: WEAPON-1
    edits:
      - file: advanced-mission/am_order.c
        old: '{"x.x" ".x." "x.x", ".x." "xxx" ".x."}'
        new: '{".x." "xxx" ".x.", "x.x" ".x." "x.x"}'

  - id: tomahawk-spares-its-centre
    what: The Tomahawk covers only the eight cells around its target.
    requirement: WEAPON-2
    edits:
      - file: advanced-mission/am_order.c
        old: '[AM_TOMAHAWK] = {"xxx" "xxx" "xxx"}'
        new: '[AM_TOMAHAWK] = {"xxx" "x.x" "xxx"}'

  - id: apache-patterns-swapped
    what: The Apache's pattern 1 is vertical and pattern 2 horizontal.
    requirement: WEAPON-3
    edits:
      - file: advanced-mission/am_order.c
        old: '{"..." "xxx" "...", ".x." ".x." ".x."}'
        new: '{".x." ".x." ".x.", "..." "xxx" "..."}'

  - id: torpedo-goes-on
    what: A torpedo goes on past a hit.
    requirement: WEAPON-4
    edits:
      - file: advanced-mission/am_result.c
        old: "AM_SAY_TORPEDO_HIT);\n            return;\n"
        new: "AM_SAY_TORPEDO_HIT);\n"

  - id: torpedo-stops-at-old-hit
    what: A torpedo is lost at a cell that was already hit.
    requirement: WEAPON-4
    edits:
      - file: advanced-mission/am_result.c
        old: "        am_chart_note_clear(chart(), path->at[i]);\n"
        new: "        if (chart()->marks[path->at[i]] >= AM_DAMAGE)\n            break;\n        am_chart_note_clear(chart(), path->at[i]);\n"

  - id: weapon-fires-at-first-press
    what: A weapon goes off without the second Fire.
    requirement: WEAPON-5
    edits:
      - file: advanced-mission/am_command.c
        old: 'am_is_weapon(order->kind) || order->kind == AM_GUN'
        new: 'order->kind == AM_GUN'

  - id: sunk-ship-still-fires
    what: A weapon can be used after its ship has sunk.
    requirement: WEAPON-5
    edits:
      - file: advanced-mission/am_command.c
        old: 'if (!am_fleet_floats(am_own_fleet(), ship)) {'
        new: 'if (!am_fleet_ships_afloat(am_own_fleet())) {'

  - id: ammunition-never-runs-out
    what: A person may arm a weapon that has no ammunition left.
    requirement: WEAPON-5
    edits:
      - file: advanced-mission/am_command.c
        old: '!am_fleet_has_ammunition(am_own_fleet(), ship)'
        new: 'am_own_fleet()->rounds_spent[ship] > 9'

  - id: pattern-may-overhang
    what: A person's missile is accepted with its pattern over the edge.
    requirement: WEAPON-6
    edits:
      - file: advanced-mission/am_command.c
        old: '!am_order_cells(*order, &cells))'
        new: '(!am_order_cells(*order, &cells) && order->kind >= AM_TORPEDO))'

  - id: sonar-misses-its-corners
    what: Sonar covers a plus in place of the whole square.
    requirement: SCAN-1
    edits:
      - file: advanced-mission/am_order.c
        old: '[AM_SONAR] = {"xxx" "xxx" "xxx"}'
        new: '[AM_SONAR] = {".x." "xxx" ".x."}'

  - id: sonar-hears-wrecks
    what: Sonar finds cells that were already hit.
    requirement: SCAN-1
    edits:
      - file: advanced-mission/am_result.c
        old: 'if (any_live(area)) {'
        new: 'if (any_live(area) || (!am_computer_has_turn() && am_chart_count(chart(), area, AM_WRECK) + am_chart_count(chart(), area, AM_DAMAGE))) {'

  - id: plane-scans-swapped
    what: A plane's pattern 1 is the plus and pattern 2 the X.
    requirement: SCAN-2
    edits:
      - file: advanced-mission/am_order.c
        old: '{"x.x" "..." "x.x", ".x." "x.x" ".x."}'
        new: '{".x." "x.x" ".x.", "x.x" "..." "x.x"}'

  - id: plane-sees-its-own-cell
    what: A plane's scan includes the cell below it.
    requirement: SCAN-2
    edits:
      - file: advanced-mission/am_order.c
        old: '{"x.x" "..." "x.x", ".x." "x.x" ".x."}'
        new: '{"x.x" ".x." "x.x", ".x." "xxx" ".x."}'

  - id: plane-outlives-its-deck
    what: A plane on deck survives a hit on its cell, and the carrier's sinking.
    requirement: SCAN-3
    edits:
      - file: advanced-mission/am_fleet.c
        old: 'fleet->planes[plane].status = AM_LOST_ON_DECK;'
        new: 'fleet->planes[plane].status = AM_ON_DECK;'

  - id: flying-plane-sinks-with-carrier
    what: A plane that has left is lost when the carrier sinks.
    requirement: SCAN-3
    edits:
      - file: advanced-mission/am_fleet.c
        old: 'if (stands_on(&fleet->planes[plane], cell))'
        new: 'if (stands_on(&fleet->planes[plane], cell) || !am_fleet_floats(fleet, AM_CARRIER))'

  - id: gun-aims-at-own-planes
    what: The gun shoots at its owner's planes.
    requirement: SCAN-4
    edits:
      - file: advanced-mission/am_result.c
        old: 'am_fleet_take_flak(am_enemy_fleet(), cell)'
        new: 'am_fleet_take_flak(am_own_fleet(), cell)'

  - id: gun-off-after-one-plane
    what: The gun is switched off once one plane is shot down.
    requirement: SCAN-5
    edits:
      - file: advanced-mission/am_fleet.c
        old: 'AM_SHOT_DOWN && fleet->planes[1]'
        new: 'AM_SHOT_DOWN || fleet->planes[1]'

  - id: gun-off-after-enemy-planes
    what: The gun is switched off by the loss of the enemy's planes.
    requirement: SCAN-5
    edits:
      - file: advanced-mission/am_command.c
        old: 'am_fleet_planes_shot_down(am_own_fleet())'
        new: 'am_fleet_planes_shot_down(am_enemy_fleet())'

  - id: skill-3-plays-as-skill-1
    what: Skill 3 aims at random.
    requirement: SKILL-1
    edits:
      - file: advanced-mission/am_computer.c
        old: '[AM_SKILL_ANALYST] = am_odds_by_fit'
        new: '[AM_SKILL_ANALYST] = am_odds_even'

  - id: computer-peeks
    what: The computer looks at the person's fleet, and thinks again when it is about to miss.
    requirement: SKILL-1
    edits:
      - file: advanced-mission/am_battle.c
        old: "    if (order.kind == AM_SHOT)\n"
        new: "    if (order.kind == AM_SHOT && !am_enemy_fleet()->live[order.cell])\n        order = am_computer_order(am_own_side(), am.game.skill, false, &am.random);\n    if (order.kind == AM_SHOT)\n"
