"""The book's pictures, one module a chapter.

In a chapter's module, `..._demo()` gives a `Demo`, and `..._figure()` a still `Figure`. Importing
a module needs NumPy alone: whatever needs more is imported while a demo is being prepared.
"""
