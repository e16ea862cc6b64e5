"""What site memory saves, and what it costs."""
