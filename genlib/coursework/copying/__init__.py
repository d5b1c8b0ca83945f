"""Finding work that is unusually alike."""
