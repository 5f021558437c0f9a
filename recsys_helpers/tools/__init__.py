"""The `recsys-book` command, the pytest plugin and the save hook."""
