"""What can be asked of a model, and the results."""
