"""Programs for the people who work on recallbot."""
