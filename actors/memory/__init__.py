"""Memory: journeys, the trace and recall."""
