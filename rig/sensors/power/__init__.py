"""Supplies and meters."""
