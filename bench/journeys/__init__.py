"""Benchmarks of the hub's side of capture."""
