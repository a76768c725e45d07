"""All SQL. Functions take a transaction and never commit."""
