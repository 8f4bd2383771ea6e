"""What the command line does with its arguments, and how it shows results."""
