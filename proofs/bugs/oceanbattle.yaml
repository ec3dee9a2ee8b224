# Bugs to seed in the OceanBattle firmware, one at a time. Each must be caught under its requirement.
# A file is relative to firmware-under-test/, and `old` occurs in it exactly once.
format: 1
bugs:
  - id: title-shows-the-grid
    what: The grid is already lit on the title screen.
    requirement: START-1
    edits:
      - file: oceanbattle/ob_lights.c
        old: 'console->screen >= OB_SCREEN_METHOD ?'
        new: 'console->screen >= OB_SCREEN_METHOD || console->screen == OB_SCREEN_TITLE ?'

  - id: asker-becomes-guest
    what: The console that is pushed first waits, and the other gets the host's menu.
    requirement: START-2
    edits:
      - file: oceanbattle/ob_console.c
        old: '} else if (role == OB_GUEST) {'
        new: '} else if (role == OB_HOST) {'
      - file: oceanbattle/ob_console.c
        old: 'role == OB_HOST || role == OB_BUSY'
        new: 'role == OB_GUEST || role == OB_BUSY'

  - id: crossed-presses-give-no-host
    what: When two presses cross, each console gives way to the other.
    requirement: START-3
    edits:
      - file: oceanbattle/ob_link.c
        old: 'frame->ticket > link->ticket ? OB_GUEST : OB_ASKING'
        new: 'OB_GUEST'

  - id: announce-off-by-default
    what: Announce Ship Sunk starts off.
    requirement: START-4
    edits:
      - file: oceanbattle/ob_menus.c
        old: 'ob_board_of_size(OB_GRID), OB_DEFAULT_SWITCHES}'
        new: 'ob_board_of_size(OB_GRID), OB_SHIPS_CAN_TOUCH}'

  - id: greyed-switch-still-flips
    what: Fire Again is greyed under Salvo, but a push turns it on.
    requirement: START-5
    edits:
      - file: oceanbattle/ob_rules.c
        old: "    if (ob_rule_is_greyed(rules, which))\n        return;\n"
        new: ''

  - id: salvo-leaves-fire-again-on
    what: Turning Salvo on does not turn Fire Again off.
    requirement: START-5
    edits:
      - file: oceanbattle/ob_rules.c
        old: "    if (which == OB_SALVO)\n        rules->switches &= (uint8_t)~OB_FIRE_AGAIN;\n"
        new: ''

  - id: duel-offered-when-alone
    what: Two players are offered with no peer on the link.
    requirement: START-6
    edits:
      - file: oceanbattle/ob_menus.c
        old: 'ob_is_solo(console) ? &OB_MENUS.mode_alone : &OB_MENUS.mode'
        new: '&OB_MENUS.mode'

  - id: one-wrong-key-far-away
    what: L12 glows during a battle on a smaller board.
    requirement: START-7
    edits:
      - file: oceanbattle/ob_lights.c
        old: 'column < lit_size ? grid[cell]'
        new: 'column < lit_size ? grid[cell] : cell == 143 && console->screen == OB_SCREEN_BATTLE ? OB_LOOK_WATER'

  - id: key-off-the-board-cancels-the-aim
    what: A dark key outside the board cancels an aim.
    requirement: START-7
    edits:
      - file: oceanbattle/ob_console.c
        old: 'if (!ob_on_board(&console->rules, cell))'
        new: 'if (!ob_on_board(&console->rules, cell) && console->screen != OB_SCREEN_BATTLE)'

  - id: volume-stops-at-1
    what: The dial cannot turn the sound off.
    requirement: START-8
    edits:
      - file: oceanbattle/ob_menus.c
        old: 'console->volume = turned(console->volume, detent, OB_LOUDEST);'
        new: 'console->volume = turned(console->volume - 1, detent, OB_LOUDEST - 1) + 1;'

  - id: guest-cannot-place-by-hand
    what: Manual on the guest gives an auto layout.
    requirement: PLACE-1
    edits:
      - file: oceanbattle/ob_placing.c
        old: '    if (meaning == OB_AUTO || meaning == OB_SHUFFLE)'
        new: "    if (meaning == OB_MANUAL && !ob_is_host(console))\n        meaning = OB_AUTO;\n    if (meaning == OB_AUTO || meaning == OB_SHUFFLE)"

  - id: shuffle-does-nothing
    what: Shuffle shows the same fleet again.
    requirement: PLACE-2
    edits:
      - file: oceanbattle/ob_placing.c
        old: 'meaning == OB_AUTO || meaning == OB_SHUFFLE'
        new: 'meaning == OB_AUTO'

  - id: layouts-ignore-the-seed
    what: Every power-on gives the same auto layouts.
    requirement: PLACE-2
    edits:
      - file: oceanbattle/ob_console.c
        old: 'ob_random_stream(hal_seed(), OB_STREAM_LAYOUT)'
        new: 'ob_random_stream(0, OB_STREAM_LAYOUT)'

  - id: auto-ships-all-lie-across
    what: Auto placement never lays a ship along a column.
    requirement: PLACE-2
    edits:
      - file: oceanbattle/ob_fleet.c
        old: 'ob_random_below(random, 2)}'
        new: 'false}'

  - id: auto-ships-overlap
    what: Auto placement lets one ship lie over another.
    requirement: PLACE-2
    edits:
      - file: oceanbattle/ob_fleet.c
        old: "cell == OB_NO_CELL || ob_fleet_covers(fleet, cell))\n            return false;"
        new: "cell == OB_NO_CELL || (i == 0 && ob_fleet_covers(fleet, cell)))\n            return false;"

  - id: auto-ship-cannot-be-lifted
    what: A press on a ship of an auto layout does nothing.
    requirement: PLACE-3
    edits:
      - file: oceanbattle/ob_placing.c
        old: 'console->screen < OB_SCREEN_LAYOUT'
        new: 'console->screen <= OB_SCREEN_LAYOUT'

  - id: selected-cell-cannot-be-cleared
    what: A second press leaves a cell selected.
    requirement: PLACE-4
    edits:
      - file: oceanbattle/ob_placing.c
        old: '= !placing->selection.cells[cell];'
        new: '= true;'

  - id: bend-called-a-gap
    what: A bent ship gets the message for a gap.
    requirement: PLACE-5
    edits:
      - file: oceanbattle/ob_fleet.c
        old: 'return OB_BENT;'
        new: 'return OB_GAP;'

  - id: gap-allowed-in-a-column
    what: A gap is noticed only along a row.
    requirement: PLACE-5
    edits:
      - file: oceanbattle/ob_fleet.c
        old: 'if (ob_berth_cell(*berth, count - 1) != last)'
        new: 'if (one_row && ob_berth_cell(*berth, count - 1) != last)'

  - id: long-ship-can-be-confirmed
    what: A push places a selection that has too many cells.
    requirement: PLACE-6
    edits:
      - file: oceanbattle/ob_placing.c
        old: 'if (judge_selection(console, &berth) != OB_LEGAL)'
        new: "ObVerdict verdict = judge_selection(console, &berth);\n    if (verdict != OB_LEGAL && verdict != OB_LONG)"

  - id: legal-selection-keeps-pulsing
    what: A selection still pulses once it is legal.
    requirement: PLACE-7
    edits:
      - file: oceanbattle/ob_lights.c
        old: 'editing && ob_editor_verdict(console) == OB_LEGAL ? OB_LOOK_SHIP : OB_LOOK_SELECTED'
        new: 'OB_LOOK_SELECTED'

  - id: corner-touch-in-auto-only
    what: Auto placement lets ships touch at a corner. Placing by hand does not.
    requirement: PLACE-8
    edits:
      - file: oceanbattle/ob_fleet.c
        old: 'static bool is_next_to_a_ship('
        new: "static bool sides_only;\n\nstatic bool is_next_to_a_ship("
      - file: oceanbattle/ob_fleet.c
        old: 'if (neighbour != OB_NO_CELL &&'
        new: 'if (!(sides_only && down && across) && neighbour != OB_NO_CELL &&'
      - file: oceanbattle/ob_fleet.c
        old: "    ObFleet fresh;\n"
        new: "    ObFleet fresh;\n    sides_only = true;\n"
      - file: oceanbattle/ob_fleet.c
        old: "    *fleet = fresh;\n"
        new: "    sides_only = false;\n    *fleet = fresh;\n"

  - id: computer-ships-touch
    what: The computer lays out its fleet as if ships could always touch.
    requirement: PLACE-8
    edits:
      - file: oceanbattle/ob_computer.c
        old: 'ob_fleet_shuffle(fleet, rules, &computer->random);'
        new: 'ob_fleet_shuffle(fleet, &(ObRules){rules->board, OB_DEFAULT_SWITCHES}, &computer->random);'

  - id: rules-turned-off-not-listed
    what: The placement screen lists only the rules that were turned on.
    requirement: PLACE-9
    edits:
      - file: oceanbattle/ob_screen.c
        old: 'rules->switches ^ OB_DEFAULT_SWITCHES'
        new: 'rules->switches & ~(unsigned)OB_DEFAULT_SWITCHES'

  - id: no-stand-by-text
    what: The first console to be ready shows the guest's text.
    requirement: PLACE-10
    edits:
      - file: oceanbattle/ob_screen.c
        old: 'say(page, OB_TEXTS.stand_by);'
        new: 'say(page, OB_TEXTS.waiting);'

  - id: aim-not-shown-to-the-target
    what: The other player cannot watch the aim.
    requirement: VIEW-1
    edits:
      - file: oceanbattle/ob_lights.c
        old: 'if (battle->aim != OB_NO_CELL)'
        new: 'if (battle->aim != OB_NO_CELL && battle->shooter == OB_US)'

  - id: own-fleet-on-the-firing-board
    what: The bow of the player's first ship stays white on the firing board.
    requirement: VIEW-2
    edits:
      - file: oceanbattle/ob_lights.c
        old: "    unsigned first_waiting = 0;\n"
        new: "    unsigned first_waiting = 0, bow = battle->sides[OB_US].fleet.berths[0].bow;\n    if (grid[bow] == OB_LOOK_WATER)\n        grid[bow] = OB_LOOK_SHIP;\n"

  - id: miss-is-cyan
    what: A miss has as much blue as green.
    requirement: VIEW-3
    edits:
      - file: oceanbattle/ob_style.h
        old: 'HAL_STEADY(0x001800)'
        new: 'HAL_STEADY(0x001818)'

  - id: hit-and-miss-alike-in-brightness
    what: A hit is a little dimmer and a miss a little brighter, so only hue tells them apart.
    requirement: VIEW-4
    edits:
      - file: oceanbattle/ob_style.h
        old: 'HAL_STEADY(0x001800)'
        new: 'HAL_STEADY(0x002C00)'
      - file: oceanbattle/ob_style.h
        old: 'HAL_STEADY(0xFF0000)'
        new: 'HAL_STEADY(0xA00000)'

  - id: enemy-ships-tint-the-water
    what: Water over an enemy ship is a shade brighter.
    requirement: VIEW-5
    edits:
      - file: oceanbattle/ob_lights.c
        old: 'battle->shooter == OB_US ? OB_LOOK_WATER :'
        new: 'battle->shooter == OB_US ? HAL_STEADY(0x000042) :'

  - id: aim-blinks-faster-over-a-ship
    what: An armed cell blinks a little faster when a ship is under it.
    requirement: VIEW-5
    edits:
      - file: oceanbattle/ob_lights.c
        old: 'grid[battle->aim] = OB_LOOK_ARMED;'
        new: 'grid[battle->aim] = HAL_BLINK(0xFFC000, ob_fleet_covers(&battle->sides[ob_other(battle->shooter)].fleet, battle->aim) ? 460 : 500);'

  - id: guest-fires-first
    what: The guest, or the computer, has the first turn.
    requirement: FIRE-1
    edits:
      - file: oceanbattle/ob_play.c
        old: 'ob_is_host(console) ? OB_US : OB_THEM'
        new: 'ob_is_host(console) ? OB_THEM : OB_US'

  - id: first-press-fires
    what: One press fires.
    requirement: FIRE-2
    edits:
      - file: oceanbattle/ob_play.c
        old: "ob_battle_may_call(battle, cell)) {\n        aim(console, cell);"
        new: "ob_battle_may_call(battle, cell)) {\n        call(console, cell);"

  - id: bounce-fires
    what: A key that bounces as it comes up counts as a second press, and fires the shot.
    requirement: FIRE-2
    edits:
      - file: common/debounce.h
        old: 'DEBOUNCE_MS = 8'
        new: 'DEBOUNCE_MS = 0'

  - id: firing-blinks-slowly
    what: A cell in flight blinks at half the speed.
    requirement: FIRE-3
    edits:
      - file: oceanbattle/ob_style.h
        old: 'HAL_BLINK(0xFFC000, 120)'
        new: 'HAL_BLINK(0xFFC000, 240)'

  - id: stray-press-moves-the-aim
    what: A press on another cell arms that cell.
    requirement: FIRE-4
    edits:
      - file: oceanbattle/ob_play.c
        old: "        aim(console, OB_NO_CELL);\n    } else if (ob_battle_is_fired"
        new: "        aim(console, ob_battle_may_call(battle, cell) ? cell : OB_NO_CELL);\n    } else if (ob_battle_is_fired"

  - id: aim-fades-at-6-s
    what: The aim fades after 6 s.
    requirement: FIRE-5
    edits:
      - file: oceanbattle/ob_style.h
        old: 'OB_AIM_MS = 5000'
        new: 'OB_AIM_MS = 6000'

  - id: push-keeps-the-aim
    what: Pushing the dial does not cancel the aim.
    requirement: FIRE-6
    edits:
      - file: oceanbattle/ob_console.c
        old: "        ob_play_push(console);\n"
        new: "        return;\n"

  - id: turn-cancels-the-aim
    what: Turning the dial cancels the aim.
    requirement: FIRE-6
    edits:
      - file: oceanbattle/ob_console.c
        old: "        ob_editor_turn(console, detent);\n"
        new: "        ob_editor_turn(console, detent);\n    else if (console->screen == OB_SCREEN_BATTLE)\n        ob_play_push(console);\n"

  - id: miss-is-not-refused
    what: A press on a miss shows nothing. Only a hit is refused.
    requirement: FIRE-7
    edits:
      - file: oceanbattle/ob_play.c
        old: '} else if (ob_battle_is_fired(battle, cell)) {'
        new: '} else if (battle->sides[OB_US].chart.marks[cell] == OB_STRUCK) {'

  - id: result-late-on-the-target
    what: The console under fire shows each result 80 ms late.
    requirement: FIRE-8
    edits:
      - file: oceanbattle/ob_play.c
        old: '    else if (news.kind == OB_NEWS_BEAT && ob_battle_in_shot(battle))'
        new: "    else if (news.kind == OB_NEWS_BEAT && battle->phase == OB_LAUNCH)\n        start_timer(console, 80);\n    else if (news.kind == OB_NEWS_BEAT && ob_battle_in_shot(battle))"

  - id: sinking-keeps-the-turn
    what: A sinking earns another shot with Fire Again off.
    requirement: FIRE-9
    edits:
      - file: oceanbattle/ob_battle.c
        old: 'begin_turn(battle, again ?'
        new: 'begin_turn(battle, again || (battle->outcome == OB_SUNK && !ob_rule(&battle->rules, OB_SALVO)) ?'

  - id: push-skips-a-beat
    what: Pushing the dial cuts one's own shot short.
    requirement: FIRE-10
    edits:
      - file: oceanbattle/ob_play.c
        old: "void ob_play_push(ObConsole *console)\n{\n"
        new: "void ob_play_push(ObConsole *console)\n{\n    if (console->battle.shooter == OB_US && ob_battle_in_shot(&console->battle))\n        end_beat(console);\n"

  - id: beat-outlasts-its-clip
    what: Each beat lasts 100 ms longer than its clip.
    requirement: SOUND-1
    edits:
      - file: oceanbattle/ob_play.c
        old: '? hal_clip_length(clip) :'
        new: '? hal_clip_length(clip) + 100 :'

  - id: hit-does-not-blink
    what: A hit is steady red during the explosion.
    requirement: SOUND-2
    edits:
      - file: oceanbattle/ob_lights.c
        old: '} else if (battle->outcome != OB_MISS) {'
        new: '} else if (battle->outcome == OB_SUNK) {'

  - id: launch-length-is-hard-coded
    what: The launch lasts 2 s whatever clip is installed.
    requirement: SOUND-3
    edits:
      - file: oceanbattle/ob_play.c
        old: '? hal_clip_length(clip) :'
        new: '? (console->battle.phase == OB_LAUNCH ? 2000 : hal_clip_length(clip)) :'

  - id: quiet-beats-are-slow
    what: With the volume off a beat lasts 500 ms.
    requirement: SOUND-4
    edits:
      - file: oceanbattle/ob_style.h
        old: 'OB_QUIET_BEAT_MS = 400'
        new: 'OB_QUIET_BEAT_MS = 500'

  - id: sound-plays-at-volume-0
    what: With the volume off the clips still play, at volume 1.
    requirement: SOUND-4
    edits:
      - file: oceanbattle/ob_play.c
        old: "    if (console->volume)\n        hal_sound_play(clip, console->volume);"
        new: '    hal_sound_play(clip, console->volume ? console->volume : 1);'

  - id: target-sound-outlasts-a-quiet-beat
    what: A loud console plays its clip to the end when the shooter's quiet beat is over.
    requirement: SOUND-5
    edits:
      - file: oceanbattle/ob_play.c
        old: "    hal_sound_stop();\n"
        new: ''

  - id: wrong-ship-named
    what: A sinking names the first ship of the fleet, whichever sank.
    requirement: END-1
    edits:
      - file: oceanbattle/ob_screen.c
        old: 'ship_name(&battle->rules, battle->sinking.ship)'
        new: 'ship_name(&battle->rules, 0)'

  - id: game-ends-a-ship-early
    what: The game ends while one ship is still afloat.
    requirement: END-2
    edits:
      - file: oceanbattle/ob_battle.c
        old: '(!battle->sides[ob_other(battle->shooter)].afloat)'
        new: '(battle->sides[ob_other(battle->shooter)].afloat <= 1)'

  - id: unfound-ships-stay-hidden
    what: The reveal leaves out the enemy cells that were never hit.
    requirement: END-3
    edits:
      - file: oceanbattle/ob_lights.c
        old: 'OB_LOOK_SHIP : OB_LOOK_UNFOUND'
        new: 'OB_LOOK_SHIP : OB_LOOK_WATER'

  - id: reveal-alternates-at-4-s
    what: The fleets alternate every 4 s.
    requirement: END-3
    edits:
      - file: oceanbattle/ob_style.h
        old: 'OB_REVEAL_MS = 3000'
        new: 'OB_REVEAL_MS = 4000'

  - id: new-game-forgets-the-rules
    what: New Game goes back to the default rules.
    requirement: END-4
    edits:
      - file: oceanbattle/ob_menus.c
        old: "        if (meaning == OB_NEW_GAME)\n"
        new: "        console->rules.switches = OB_DEFAULT_SWITCHES;\n        if (meaning == OB_NEW_GAME)\n"

  - id: title-keeps-the-rules
    what: Back to Title keeps the last game's rules.
    requirement: END-5
    edits:
      - file: oceanbattle/ob_menus.c
        old: '    console->rules = (ObRules){ob_board_of_size(OB_GRID), OB_DEFAULT_SWITCHES};'
        new: "    if (!console->rules.board)\n        console->rules = (ObRules){ob_board_of_size(OB_GRID), OB_DEFAULT_SWITCHES};"

  - id: sinking-earns-no-shot
    what: Under Fire Again a sinking hit ends the turn.
    requirement: RULE-1
    edits:
      - file: oceanbattle/ob_battle.c
        old: 'battle->outcome != OB_MISS;'
        new: 'battle->outcome == OB_HIT;'

  - id: volley-does-not-shrink
    what: A volley has a shot for every ship, sunk or not.
    requirement: RULE-2
    edits:
      - file: oceanbattle/ob_battle.c
        old: 'ships = battle->sides[battle->shooter].afloat'
        new: 'ships = battle->rules.board->ship_count'

  - id: cell-can-be-called-twice
    what: A called cell can be armed and called again.
    requirement: RULE-3
    edits:
      - file: oceanbattle/ob_battle.c
        old: 'if (battle->calls[i] == cell)'
        new: 'if (battle->calls[i] == cell && battle->shooter == OB_THEM)'

  - id: volley-played-backwards
    what: The results come in the reverse of the order called.
    requirement: RULE-4
    edits:
      - file: oceanbattle/ob_battle.c
        old: '    battle->calls[battle->call_count++] = (uint8_t)cell;'
        new: "    for (unsigned i = battle->call_count++; i; i--)\n        battle->calls[i] = battle->calls[i - 1];\n    battle->calls[0] = (uint8_t)cell;"

  - id: volley-goes-on-after-the-win
    what: Shots called after the winning one are still played.
    requirement: RULE-4
    edits:
      - file: oceanbattle/ob_battle.c
        old: '(!battle->sides[ob_other(battle->shooter)].afloat)'
        new: '(!battle->sides[ob_other(battle->shooter)].afloat && battle->shot + 1 == battle->call_count)'

  - id: big-ships-take-two-hits
    what: Under One-Hit Sink a ship of four cells or more needs two hits.
    requirement: RULE-5
    edits:
      - file: oceanbattle/ob_battle.c
        old: 'OB_ONE_HIT_SINK) ? 1 :'
        new: 'OB_ONE_HIT_SINK) ? 1 + ob_ship_length(&battle->rules, ship) / 4 :'

  - id: wreck-is-a-miss
    what: A later shot at a ship sunk by one hit is a miss.
    requirement: RULE-6
    edits:
      - file: oceanbattle/ob_battle.c
        old: 'if (!ob_fleet_covers(&target->fleet, cell)) {'
        new: 'if (!ob_fleet_covers(&target->fleet, cell) || target->sunk[ob_fleet_ship_at(&target->fleet, cell)]) {'

  - id: secret-sinking-takes-longer
    what: With Announce off, a sinking takes 200 ms longer than a hit.
    requirement: RULE-7
    edits:
      - file: oceanbattle/ob_play.c
        old: ": OB_QUIET_BEAT_MS);\n"
        new: ": OB_QUIET_BEAT_MS);\n    const ObBattle *battle = &console->battle;\n    const ObSide *target = &battle->sides[ob_other(battle->shooter)];\n    if (keeps_time(console) && battle->phase == OB_RESULT && battle->outcome == OB_HIT &&\n        !ob_rule(&battle->rules, OB_ANNOUNCE_SUNK) && !ob_rule(&battle->rules, OB_ONE_HIT_SINK) &&\n        target->sunk[ob_fleet_ship_at(&target->fleet, battle->calls[battle->shot])])\n        console->timer += 200;\n"

  - id: computer-is-slow
    what: The computer waits 4 s before each press.
    requirement: SOLO-1
    edits:
      - file: oceanbattle/ob_style.h
        old: 'OB_COMPUTER_PRESS_MS = 400'
        new: 'OB_COMPUTER_PRESS_MS = 4000'

  - id: computer-ignores-its-hits
    what: The computer follows up a hit only under One-Hit Sink, and otherwise fires at random.
    requirement: SOLO-2
    edits:
      - file: oceanbattle/ob_computer.c
        old: '&& !ob_rule(rules, OB_ONE_HIT_SINK))'
        new: '&& ob_rule(rules, OB_ONE_HIT_SINK))'

  - id: computer-lingers-at-a-wreck
    what: The computer goes on firing around a ship that it has been told is sunk.
    requirement: SOLO-2
    edits:
      - file: oceanbattle/ob_battle.c
        old: "    chart->sunk_cells += length;\n"
        new: ''

  - id: computer-peeks
    what: Until its first hit, the computer leaves out a third of the cells that it would miss.
    requirement: SOLO-3
    edits:
      - file: oceanbattle/ob_play.c
        old: '        allowed.cells[cell] = ob_battle_may_call(battle, cell);'
        new: "        allowed.cells[cell] = ob_battle_may_call(battle, cell) &&\n                              (battle->sides[OB_THEM].chart.latest_hit != OB_NO_CELL || (cell + cell / OB_GRID) % 3 ||\n                               ob_fleet_covers(&battle->sides[OB_US].fleet, cell));"

  - id: computer-repeats-a-miss
    what: The computer forgets its misses, and may fire at one again.
    requirement: SOLO-4
    edits:
      - file: oceanbattle/ob_play.c
        old: 'allowed.cells[cell] = ob_battle_may_call(battle, cell);'
        new: 'allowed.cells[cell] = ob_battle_may_call(battle, cell) || battle->sides[OB_THEM].chart.marks[cell] == OB_MISSED;'

  - id: link-has-no-check
    what: A corrupted frame is believed.
    requirement: LINK-1
    edits:
      - file: oceanbattle/ob_frame.c
        old: 'if (take(&check, CHECK_SIZE) != crc32_of(body, size - CHECK_SIZE))'
        new: 'if (!take(&check, CHECK_SIZE))'

  - id: lost-news-is-skipped
    what: News is sent only once, so a lost frame loses a move.
    requirement: LINK-1
    edits:
      - file: oceanbattle/ob_link.c
        old: "    link->sent_at = hal_now();\n"
        new: "    link->acknowledged = link->sent;\n    link->sent_at = hal_now();\n"
      - file: oceanbattle/ob_link.c
        old: "    if (seen_before >= frame->news_count)\n"
        new: "    if (seen_before > INT16_MAX)\n        seen_before = 0;\n    if (seen_before >= frame->news_count)\n"

  - id: repeated-frame-counts-twice
    what: A frame that arrives twice has its last move made again.
    requirement: LINK-1
    edits:
      - file: oceanbattle/ob_link.c
        old: "    if (frame->clock <= link->peer_clock)\n"
        new: "    if (frame->clock == link->peer_clock && frame->news_count && ob_link_is_paired(link))\n        return frame->news_count - 1;\n    if (frame->clock <= link->peer_clock)\n"

  - id: link-lost-after-6-s
    what: The screen shows LINK LOST only after 6 s.
    requirement: LINK-2
    edits:
      - file: oceanbattle/ob_style.h
        old: 'OB_LINK_LOST_MS = 3000'
        new: 'OB_LINK_LOST_MS = 6000'

  - id: link-lost-stays-on-screen
    what: LINK LOST stays on the screen after the link has returned, until something else changes.
    requirement: LINK-2
    edits:
      - file: oceanbattle/ob_console.c
        old: 'lost == console->drawn_as_lost'
        new: 'lost <= console->drawn_as_lost'

  - id: restart-goes-unnoticed
    what: A console that has restarted never catches up with its peer's clock, so the peer ignores it.
    requirement: LINK-3
    edits:
      - file: oceanbattle/ob_link.c
        old: "    if (link->clock < frame->clock)\n"
        new: "    if (link->clock < frame->clock && (frame->role < OB_HOST || link->role != OB_FREE))\n"

  - id: crash-on-a-nameless-ship
    what: The Patrol Boat has no name, so showing it follows a null pointer.
    requirement: ALIVE
    edits:
      - file: oceanbattle/ob_words.c
        old: "        [OB_PATROL_BOAT] = \"PATROL BOAT\",\n"
        new: ''

  - id: index-out-of-bounds
    what: Comparing two layouts reads one cell past the end, which no output shows.
    requirement: ALIVE
    edits:
      - file: oceanbattle/ob_fleet.c
        old: 'ob_fleet_covers(a, cell) != ob_fleet_covers(b, cell)'
        new: 'ob_fleet_covers(a, cell) != ob_fleet_covers(b, cell) || a->occupant[OB_CELLS + cell] == 255'

  - id: answers-flood-the-link
    what: Each frame gets two answers, which each ask for an answer.
    requirement: ALIVE
    edits:
      - file: oceanbattle/ob_link.c
        old: 'send(link, false);'
        new: '{ send(link, true); send(link, true); }'

  - id: hang-in-a-refusal
    what: A refusal waits in a loop for a clock that stands still during a step.
    requirement: ALIVE
    edits:
      - file: oceanbattle/ob_play.c
        old: "        start_timer(console, OB_REFUSAL_MS);\n"
        new: "        start_timer(console, OB_REFUSAL_MS);\n        while (hal_now() < console->timer)\n            continue;\n"
