"""Files that are attached to a chat: reading them, keeping them, and importing them into memory."""
