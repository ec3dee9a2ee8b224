"""Works the console as a person would, by what it hears. It checks nothing, and never asks the judge."""
