"""The demo and its scenes."""
