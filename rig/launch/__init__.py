"""Runs a shipped suite in a child pytest, where nothing of the user's can cut it short unseen."""
