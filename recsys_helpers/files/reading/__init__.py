"""Reading ratings from files. `read.py` is the way in, and calls the rest in order."""
