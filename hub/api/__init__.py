"""REST and WebSocket routes, a module per resource."""
