"""A file for each command, which has its name: its options, its call and its printing."""
