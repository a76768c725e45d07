"""Load, ask srs, save, return facts."""
