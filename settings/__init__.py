"""What a user can set, each with its default, check, label, slider and flag."""
