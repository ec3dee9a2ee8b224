"""Units on their own clocks. docs/real-time.md explains the two benches: `free` and `paced`."""
