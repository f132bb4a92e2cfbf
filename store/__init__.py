"""Every stored format, and the migrations between its versions."""
