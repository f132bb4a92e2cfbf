"""The sidebar, and the values that it shows."""
