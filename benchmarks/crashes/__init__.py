"""Users review through kills and faults, and the database is then compared with what they remember."""
