"""Evaluating a check and comparing its value, in marking and in a student's own notebook."""
