"""Marks: those that checks give, those that people type, and the total."""
