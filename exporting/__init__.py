"""Maps and models as files for other programs."""
