"""The child pytest that runs a plan on one unit after another."""
