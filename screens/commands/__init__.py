"""The subcommands. Only those in `play` load Textual."""
