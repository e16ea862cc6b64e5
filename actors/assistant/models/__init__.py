"""The person's own model: which it is, and how it is spoken to."""
