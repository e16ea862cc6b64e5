"""Real parts for benchmarks and end-to-end tests: a running Pillion, and sites for it to work on."""
