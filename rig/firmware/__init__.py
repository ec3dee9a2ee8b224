"""Building the firmware, and reading its images."""
