"""A window's live state: the browser, drafts, Live View, and baking in the background."""
