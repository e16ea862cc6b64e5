"""Benchmarks: speed, cost and scores on outside data."""
