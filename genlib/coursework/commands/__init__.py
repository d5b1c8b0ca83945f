"""The subcommands of ``genlib``."""
