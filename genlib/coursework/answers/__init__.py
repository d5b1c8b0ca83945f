"""Finding the written answers in a notebook, with all that they show."""
