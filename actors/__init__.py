"""All live state, and every decision."""
