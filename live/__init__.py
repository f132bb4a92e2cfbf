"""What runs beside the user in a window: drafts, Live View, and baking in the background."""
