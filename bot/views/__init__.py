"""Facts to screens. All wording lives here."""
