"""Ratings in words."""

from srs.ratings import understand

__all__ = ["understand"]
