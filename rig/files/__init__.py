"""The one place that reads the text files that users type or save."""
