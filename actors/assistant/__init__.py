"""The assistant: chats, the loop with its model, and attachments."""
