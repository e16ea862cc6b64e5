"""The `pillion` command. Modules that only some commands need are imported late, so that it starts fast."""
