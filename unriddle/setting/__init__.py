"""A setter's work: deduction as a person would do it, grading, and generation."""
