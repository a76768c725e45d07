"""Slow work that a chat asks for, done without holding anyone up."""
