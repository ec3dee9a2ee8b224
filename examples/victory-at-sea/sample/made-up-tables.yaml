# Nonsense, made up to show the layout. None of it is from the game: copy the real figures from your rule book.
format: 1
classes:
  bath toy:
    flank_speed: 5  # inches
    weapons:
      # The range is in inches. The arc runs clockwise, in degrees from the bow.
      pea shooter: {range: 10, arc_from: -30, arc_to: 30, damage_dice: 2}
modifiers:  # added to each roll to hit
  soap in the eyes: -1
critical_areas:  # the d10 rolls for each area; 10 is always the vital systems
  engine: [1, 4, 7]
  weapons: [2, 5, 8]
  crew: [3, 6, 9]
escalation:  # the critical scores that are marked for escalation
  engine: [1]
  weapons: []
  crew: []
