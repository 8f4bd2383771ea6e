"""A file for each verb: its function, and its result."""
