"""Canvas, Moodle and plain folders. Each module knows its own file names and sheet."""
