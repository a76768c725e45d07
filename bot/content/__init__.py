"""What is written on a card."""
