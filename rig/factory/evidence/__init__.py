"""The frames and sound behind a verdict: kept under a cap, and judged again at a desk. See docs/evidence.md."""
