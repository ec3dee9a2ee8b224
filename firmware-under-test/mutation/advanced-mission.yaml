# For `rig mutate`. A file belongs to the first group that matches it, and a file in no group is left alone.
format: 1
groups:
  game logic: [advanced-mission/*, common/*]
  test port: [testport/*]

# Mutants that no observation could tell from a sound console. Each entry has a `reason` and its `mutants`, by id.
labelled: model-labelled
equivalents: []
