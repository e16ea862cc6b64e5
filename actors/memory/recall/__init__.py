"""Recall: the items in memory, how they get there from outside, and how they are found again."""
