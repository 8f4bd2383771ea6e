"""Clocks, alarms, files written whole, and the supervisor of processes. It knows no model."""
