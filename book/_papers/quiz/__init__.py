"""Chosen chapters as a quiz for Canvas and for Moodle."""
