"""The ways of laying a recipe on meshes. They plan and draw, and change nothing of the user's."""
