# For `rig mutate`. A file belongs to the first group that matches it, and a file in no group is left alone.
format: 1
groups:
  game logic: [advanced-mission/*, common/*]
  test port: [testport/*]

# With no `kind`, no observation could tell the mutant from a sound console. A `free` one acts differently, in a way that
# the requirements allow. Only mutants that a sample has drawn are listed.
labelled: model-labelled
equivalents:
  - reason: >-
      The search for the lowest pressed key may start anywhere below it, since the words before its own are empty.
    mutants:
      - debounce.c:debounce_take_press:e42543
  - reason: >-
      It multiplies every cell's odds by the same amount, so the same cells stay best.
    mutants:
      - am_odds.c:add_berth:f140bb
  - reason: >-
      Another stream of chance. Any stream is right, as long as the fleets and orders that it gives are legal.
    kind: free
    mutants:
      - am_random.h:am_random_below:1d0628
      - am_random.h:am_random_below:7f00c6
      - am_random.h:am_random_below:81a533
      - am_random.h:am_random_below:8470e1
      - am_random.h:am_random_below:a7e7e3
      - am_random.h:am_random_below:d867dd
      - am_random.h:am_random_below:f9a72c
      - am_random.h:am_random_below:fda09e
  - reason: >-
      An effect is 1 ms longer or shorter. The length of the unit's own clips is its own affair.
    kind: free
    mutants:
      - am_script.c:04de72
      - am_script.c:115f20
      - am_script.c:4ee72f
      - am_script.c:5b7fc7
      - am_script.c:5b9c9d
      - am_script.c:5ca9ac
      - am_script.c:89473e
      - am_script.c:d4be74
      - am_script.c:e03cd1
  - reason: >-
      The debouncing time stays between the profile's bounce and its release.
    kind: free
    mutants:
      - debounce.h:0e7fe4
      - debounce.h:c95a96
  - reason: >-
      A sound or an idle timer comes 1 ms later, which is within the profile's response.
    kind: free
    mutants:
      - am_main.c:step:084ff3
      - am_power.c:am_idle_run:9f2332
  - reason: >-
      It changes only what the computer notes, which kind of order it picks or where it aims, and often for the worse.
      Its orders stay legal, it does not cheat, and each level still clearly beats the one below, which is all that
      SKILL-1 asks.
    kind: free
    mutants:
      - am_chart.c:am_chart_note_hit:a44d82
      - am_chart.c:am_chart_note_sinking:1547cf
      - am_chart.c:am_chart_note_sinking:2624db
      - am_chart.c:am_chart_note_sinking:5b0e49
      - am_chart.c:am_chart_note_sinking:718ed7
      - am_chart.c:am_chart_note_sinking:7bb3b3
      - am_chart.c:am_chart_note_sinking:90f6a6
      - am_chart.c:am_chart_note_sinking:c2b1e8
      - am_chart.c:am_chart_note_sinking:d86c58
      - am_chart.c:am_chart_note_sinking:ee119c
      - am_chart.c:am_chart_note_sinking:ee8cfd
      - am_chart.c:includes:09ea21
      - am_chart.c:includes:cbf9a4
      - am_computer.c:4e50b2
      - am_computer.c:521ea1
      - am_computer.c:aim:2e55d7
      - am_computer.c:aim:ea13f1
      - am_computer.c:am_computer_order:32617b
      - am_computer.c:am_computer_order:48f9cc
      - am_computer.c:am_computer_order:60ecfe
      - am_computer.c:am_computer_order:615579
      - am_computer.c:am_computer_order:a33a9e
      - am_computer.c:kind_by_plan:276e50
      - am_computer.c:kind_by_plan:3fb763
      - am_computer.c:kind_by_plan:761169
      - am_computer.c:kind_by_plan:937497
      - am_odds.c:92e154
      - am_odds.c:add_ship:a32ef5
      - am_odds.c:am_odds_by_fit:a7509a
      - am_odds.c:am_odds_have_lead:1b45e7
      - am_odds.c:am_odds_have_lead:232e78
      - am_odds.c:am_odds_have_lead:c9f338
      - am_odds.c:am_odds_have_lead:d7be2a
      - am_odds.c:am_odds_near_damage:cc1e6d
      - am_odds.c:bd069b
      - am_odds.c:damage_beside:130ace
      - am_odds.c:damage_beside:3fa5fe
      - am_odds.c:damage_beside:79ab97
      - am_odds.c:damage_beside:8455f1
      - am_odds.c:damage_beside:86ff4d
      - am_odds.c:damage_beside:ba7691
      - am_odds.c:damage_towards:17443a
      - am_odds.c:damage_towards:32bb73
      - am_odds.c:damage_towards:e342fc
      - am_result.c:ping:9f6098
