"""What the chapters' pictures are made of.

A picture is data: `panels` that hold `marks`. That data, the `controls` and the `demo` need NumPy
alone. It is painted by `painter.js` in a browser, where `live` gives it widgets, and by `still`
with Matplotlib.
"""
