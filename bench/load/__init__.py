"""A real hub on loopback, under load from simulated browsers and real clients."""
