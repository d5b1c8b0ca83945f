"""Running a notebook in a kernel of its own, from which only JSON comes back."""
