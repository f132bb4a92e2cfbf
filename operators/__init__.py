"""One operator a file. Each calls the API and reports."""
