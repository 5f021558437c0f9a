"""The subcommands of `recsys-book`, one module each.

A module has a `register(commands)` that adds its parser and sets `run`. It imports anything slow
inside `run`, so that every other command starts quickly.
"""
