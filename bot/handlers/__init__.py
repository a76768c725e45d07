"""Parse what the user did, act on it, choose the reply."""
