UNSOLVED: dict[str, str] = {}
