"""Benchmarks of recall: how well it finds, and how fast."""
