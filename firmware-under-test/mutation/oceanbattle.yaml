# For `rig mutate`. A file belongs to the first group that matches it, and a file in no group is left alone.
format: 1
groups:
  link: [oceanbattle/ob_link.*, oceanbattle/ob_frame.*]
  game logic: [oceanbattle/*, common/*]
  test port: [testport/*]

# Mutants that no observation could tell from a sound console. Each entry has a `reason` and its `mutants`, by id.
labelled: model-labelled
equivalents:
  - reason: >-
      Any such mixing or stream numbering gives as good a random stream. Which layouts and shots a seed gives is left
      open.
    kind: free
    mutants:
      - ob_random.h:ob_random_next:137c06
      - ob_random.h:ob_random_next:453c48
      - ob_random.h:ob_random_next:a3b249
      - ob_random.h:ob_random_next:6905b4
      - ob_random.h:ob_random_next:d5abf5
      - ob_random.h:207a8d
      - ob_random.h:ob_random_next:b01fd2
      - ob_random.h:ob_random_next:14bd1a
      - ob_random.h:ob_random_next:419fd3
      - ob_random.h:ob_random_next:b681da
      - ob_random.h:ob_random_next:83562c
      - ob_random.h:ob_random_next:ae9dc7
      - ob_random.h:ob_random_next:c0985d
      - ob_random.h:ob_random_next:f8a94a
      - ob_random.h:ob_random_next:538b96
      - ob_random.h:ob_random_next:7ad9c3
      - ob_random.h:ob_random_next:7f4b24
      - ob_random.h:ob_random_stream:05f1b9
      - ob_random.h:ob_random_stream:19a001
      - ob_random.h:06795d
      - ob_random.h:ob_random_next:5829fb
      - ob_random.h:ob_random_next:fb0bfd
  - reason: >-
      It changes only which of the cells beside its hits the computer prefers, or whether a hit on a sunk ship counts
      while another ship is damaged. SOLO-2 allows any cell beside a hit.
    kind: free
    mutants:
      - ob_computer.c:along:2e278d
      - ob_computer.c:along:86dc50
      - ob_computer.c:is_lead:675832
      - ob_computer.c:review_leads:5220b2
      - ob_computer.c:review_leads:c0b722
      - ob_computer.c:review_leads:db18d6
      - ob_computer.c:ob_computer_begin:453611
      - ob_computer.c:ob_computer_begin:f28a16
      - ob_computer.c:stands_alone:104101
      - ob_computer.c:stands_alone:69fb98
      - ob_computer.c:stands_alone:84e55a
      - ob_computer.c:stands_alone:cbf9a4
      - ob_computer.c:stands_alone:b106b7
      - ob_computer.c:stands_alone:d4fa9c
      - ob_computer.c:stands_alone:8b7bb5
      - ob_computer.c:promise_of:3cfaa4
      - ob_computer.c:promise_of:6c09f0
      - ob_computer.c:promise_of:825ef5
      - ob_computer.c:promise_of:2702a5
      - ob_computer.c:promise_of:b5f610
      - ob_computer.c:promise_of:d52962
      - ob_computer.c:promise_of:173be6
      - ob_computer.c:promise_of:f9beae
      - ob_computer.c:promise_of:264eb7
      - ob_battle.c:strike:e411f8
      - ob_computer.c:stands_alone:98b73c
      - ob_computer.c:promise_of:52cf1e
      - ob_computer.c:review_leads:7a4525
      - ob_computer.c:stands_alone:1a6802
  - reason: >-
      A time moves by 1 ms, well within its requirement's tolerance.
    kind: free
    mutants:
      - ob_style.h:be7f04
      - ob_style.h:8ee530
      - ob_style.h:aa22a7
      - ob_style.h:19d3e5
      - ob_style.h:b8cd12
      - ob_style.h:4105c0
      - ob_style.h:51836e
      - ob_console.c:step:b8a555
      - debounce.h:0e7fe4
      - debounce.h:c95a96
      - ob_style.h:ea155a
      - ob_style.h:cac6b6
      - ob_style.h:00769c
  - reason: >-
      Only the number of tries before a layout is begun again changes. Each layout is still legal.
    kind: free
    mutants:
      - ob_fleet.c:1dcdca
      - ob_fleet.c:b3a419
      - ob_fleet.c:place_at_random:157020
      - ob_fleet.c:place_at_random:d1c1c0
      - ob_fleet.c:place_at_random:50a115
  - reason: >-
      Only bytes on the link change, in a field that the peer does not read or in a code that both ends share.
    kind: free
    mutants:
      - ob_play.c:end_beat:3472d4
      - ob_play.c:tell_our_move:194bcb
      - ob_placing.c:declare_ready:4b7011
      - ob_rules.h:d7173b
      - ob_rules.h:59aea5
      - ob_placing.c:declare_ready:dbaf8f
      - ob_rules.h:02404f
  - reason: >-
      A guard against news that a sound peer never sends. Frames are checked, and news arrives once and in order.
    mutants:
      - ob_placing.c:ob_placing_hear:314490
      - ob_placing.c:ob_placing_hear:e0a847
      - ob_placing.c:ob_placing_hear:4afbbf
      - ob_placing.c:ob_placing_hear:0bf85f
      - ob_play.c:ob_play_hear:019b18
      - ob_play.c:ob_play_hear:7289a3
      - ob_play.c:ob_play_hear:c050f1
      - ob_play.c:ob_play_hear:cc61c1
      - ob_play.c:ob_play_hear:eb0889
      - ob_play.c:ob_play_hear:cfc3ac
      - ob_play.c:ob_play_hear:d05934
      - ob_play.c:ob_play_hear:fe92ab
      - ob_battle.c:ob_battle_may_call:db68b4
      - ob_rules.c:ob_board_of_size:4dc752
      - ob_play.c:ob_play_hear:2915b8
      - ob_play.c:ob_play_hear:e9a1ff
  - reason: >-
      The text has no blank for a number, so the argument is not used.
    mutants:
      - ob_screen.c:switch_line:5334eb
      - ob_screen.c:say_menu:b2fcf9
      - ob_screen.c:say_menu:2c8b9c
      - ob_screen.c:say_menu:46f6ff
      - ob_screen.c:say_sinking:42d0ba
      - ob_screen.c:say_editor:a11ca0
  - reason: >-
      No text is longer than a line, and no number shown is over 12.
    mutants:
      - ob_screen.c:append:3c80c1
      - ob_screen.c:append:5d0e24
      - ob_screen.c:append_number:135510
  - reason: >-
      The same panel is drawn more often.
    mutants:
      - ob_console.c:draw:3b02ca
      - ob_console.c:draw:5d1d7d
      - ob_console.c:draw:c293cb
  - reason: >-
      Any size that is not a board's gives the largest board, which is 12.
    mutants:
      - ob_words.c:0a8b35
      - ob_words.c:b44b8a
  - reason: >-
      The value is only a spare slot or a marker that no key has.
    mutants:
      - ob_rules.h:931c7e
      - debounce.h:603966
      - ob_words.h:75404d
  - reason: >-
      The search starts earlier, among keys that are known to be up.
    mutants:
      - debounce.c:debounce_take_press:e42543
  - reason: >-
      The damage is at least 1 by then, so it is below neither 1 nor 0.
    mutants:
      - ob_battle.c:strike:289b7a
  - reason: >-
      Cells are read row by row, so all lie in one row just when the last lies in the first's.
    mutants:
      - ob_fleet.c:ob_fleet_judge:1a51dc
  - reason: >-
      With no lead left every hit is accounted for, so every cell's promise is the least anyway.
    mutants:
      - ob_computer.c:review_leads:cbf9a4
      - ob_computer.c:ob_computer_choose:5f1a2c
  - reason: >-
      The computer is asked only while a cell is open, and time never reaches HAL_NEVER.
    mutants:
      - ob_computer.c:ob_computer_choose:7224ea
      - ob_console.c:step:0385d3
  - reason: >-
      The result is used only while editing.
    mutants:
      - ob_lights.c:paint_placing:23cee4
  - reason: >-
      The branch that it falls into, or the press that it lets through, does nothing on that screen.
    mutants:
      - ob_menus.c:ob_menu_push:9217b6
      - ob_placing.c:ob_placing_press:26496e
  - reason: >-
      The host fires first and has no aim, so there is nothing to start.
    mutants:
      - ob_play.c:ob_play_begin:9e6927
  - reason: >-
      A timer is started that finds nothing to do, or runs again until it is set. Only the wake times differ.
    kind: free
    mutants:
      - ob_play.c:carry_on:28a01c
      - ob_console.c:step:416923
      - ob_play.c:carry_on:416923
  - reason: >-
      The value is overwritten or cleared before it is used, or the statement is the end of its loop.
    mutants:
      - ob_fleet.c:ob_fleet_judge:1ba20b
      - ob_fleet.c:ob_fleet_judge:3155e7
      - ob_screen.c:fill_in:6a7c60
      - ob_placing.c:ob_placing_press:f5ffe0
      - ob_fleet.c:ob_fleet_shuffle:d9fe96
  - reason: >-
      Two fleets have as many cells, so they cannot differ in the first cell alone.
    mutants:
      - ob_fleet.c:cover_the_same_cells:8d0099
  - reason: >-
      Under One-Hit Sink, SOLO-2 leaves the computer free.
    kind: free
    mutants:
      - ob_computer.c:review_leads:79c2af
