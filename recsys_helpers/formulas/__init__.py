"""The mathematics that the chapters derive, one function for each formula.

Importing any of it needs NumPy alone. The models run these very functions, which `compiled` turns
into machine code. That is why a few spell out a loop where NumPy would need none.
"""
