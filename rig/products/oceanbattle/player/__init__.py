"""Works the consoles as a person would: by what they show, and never by what the judge makes of it."""
