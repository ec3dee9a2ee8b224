"""Reading, running, recording and exploring scenarios."""
