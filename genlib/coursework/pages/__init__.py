"""The pages that students, markers and the lecturer read."""
