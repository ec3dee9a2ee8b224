"""From frames and samples to observations."""
