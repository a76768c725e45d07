"""Figures for speed and safety, from the real process and a Bot API on loopback."""
