"""Finds the recipe, preset and parameters that look most like a photo."""
