"""The commands. Each module here lists its own in `commands`, and is found by itself."""
