"""Reading, joining and saving people's own files."""
