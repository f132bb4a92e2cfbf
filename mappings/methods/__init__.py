"""One mapping a file. Each names its instance MAPPING, and the registry finds it."""
