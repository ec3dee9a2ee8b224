"""The loop that serves every use: act, observe, judge."""
