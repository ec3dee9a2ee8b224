"""One console as docs/oceanbattle.md describes it: immutable stages, and the moves that lead from one to the next.

A stage never predicts what the console may choose. It offers every legal move, or reads the choice from what is shown.
"""
