"""The checks of one console's conventions, as far as its profile pins them. They know no rule of the game."""
