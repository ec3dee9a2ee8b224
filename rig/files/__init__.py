"""Strict readers for the files that users save or type."""
