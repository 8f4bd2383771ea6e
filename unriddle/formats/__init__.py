"""Readers and writers of files. A reader takes lines, and yields a value or an error for each instance."""
