"""The MCP server, and the bridge from stdio to it."""
