"""The edges: authenticate, parse, send one message, render the answer."""
