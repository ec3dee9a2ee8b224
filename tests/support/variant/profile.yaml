# The console that edits.yaml makes.
format: 1
product: oceanbattle
revision: {name: with its own word for a fired cell}

looks:
  water: {colour: "#000C50"}
  miss: {colour: "#041400"}
  hit: {colour: "#FF0000"}
  ship: {colour: "#FFFFFF"}
  unfound: {colour: "#00FFFF"}
  called: {colour: "#FFC000"}
  selected: {colour: "#FFFFFF", pulse: 800 ms}
  armed: {colour: "#FFC000", blink: 300 ms}
  firing: {colour: "#FFC000", blink: 100 ms}
  exploding: {colour: "#FF0000", blink: 160 ms}
  refused: {colour: "#A000FF", blink: 200 ms}

tolerances:
  hue: 0.1
  brightness: 2
  period: 0.2
  hit_contrast: 2

texts:
  title: OCEANBATTLE
  start: Push the knob
  volume: "Sound: {level}/10"
  waiting: Your friend is choosing
  choose_mode: SELECT MODE
  choose_board: SELECT BOARD
  choose_rules: RULES
  cursor: "[{item}]"
  greyed: "-{item}-"
  switch_on: "{switch} yes"
  switch_off: "{switch} no"
  place: PLACE YOUR FLEET
  ship: "{ship} ({length})"
  empty: PRESS ITS CELLS
  bent: SHIPS MUST BE IN A STRAIGHT LINE
  gap: Mind the gap
  long: TOO MANY CELLS
  short: TOO FEW CELLS
  touching: SHIPS MUST NOT TOUCH
  legal: PUSH DIAL TO PLACE
  ready: READY
  stand_by: STAND BY FOR OTHER PLAYER
  your_shots: YOUR SHOTS
  your_fleet: YOUR FLEET
  their_fleet: THEIR FLEET
  shots_left: "{count} to go"
  already_fired: Not there again
  you_sank: YOU SANK THEIR {ship}
  they_sank: THEY SANK YOUR {ship}
  won: Victory!
  lost: All hands lost
  link_lost: Check the cable

menus:
  mode: {solo: SOLO, duel: With a friend}
  board: {10: Sea, 12: Ocean, 6: Pond, 8: Lake}
  rules:
    fire_again: HIT - FIRE AGAIN
    salvo: SALVO
    one_hit_sink: ONE-HIT SINK
    ships_can_touch: SHIPS CAN TOUCH
    announce_sunk: ANNOUNCE SHIP SUNK
    start: Set sail
  placing: {manual: MANUAL, auto: AUTO}
  layout: {shuffle: SHUFFLE, ok: OK}
  end: {title: Quit, new_game: Again}

volume: 5

beats: {launch: launch, miss: splash, hit: explosion, sunk: sinking}
clips: {launch: 2 s, splash: 900 ms, explosion: 1500 ms, sinking: 2500 ms}

durations:
  press: 30 ms
  response: 50 ms
  boot: 2 s
  frame: 20 ms
  real_tolerance: 50 ms
  together: 50 ms
  aim: 5 s
  aim_tolerance: 500 ms
  refusal: 600 ms
  quiet_beat: 400 ms
  reveal: 3 s
  computer_soonest: 100 ms
  computer_latest: 3 s
  discovery: 100 ms
  heartbeat: 1 s
  link_lost: 3 s
  link_recovery: 2 s
