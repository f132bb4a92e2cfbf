"""Scripts for developing Grainstone. They are not part of the extension."""
