"""Browser sessions: an executor over plain HTTP, or an open side panel."""
