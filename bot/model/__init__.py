"""The records that the store keeps and the facts that views show."""
