"""Why the data folder cannot be used."""


class StorageError(Exception):
    """Its message is one sentence, fit to print as it is."""
