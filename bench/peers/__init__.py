"""Pillion beside other browser tools, through the same steps."""
