"""Setting an assignment: the master, its scheme and solution, and what is handed out."""
