"""Many variations from one TOML job."""
