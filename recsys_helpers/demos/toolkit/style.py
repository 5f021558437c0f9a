"""One look for every picture. Importing this also styles the reader's own Matplotlib plots."""

import matplotlib as mpl
from matplotlib.colors import LinearSegmentedColormap

INK, GRAY, PALE = "#1f2328", "#6b7280", "#e3e6ea"
# Blue, orange and green are the viewers' own; purple and gold are for everything else.
# All five stay distinct under the common kinds of color blindness.
BLUE, ORANGE, GREEN = "#0072b2", "#c85200", "#00875f"
PURPLE, LILAC, GOLD = "#6f42a8", "#a98bd3", "#a87400"
VIEWERS = {"Ananya": BLUE, "Kabir": ORANGE, "Zara": GREEN}

# Both are light enough for black numbers to be read on any cell.
AMOUNT = LinearSegmentedColormap.from_list("amount", ["#ffffff", LILAC])
SIGNED = LinearSegmentedColormap.from_list("signed", ["#e5b23e", "#ffffff", LILAC])

# A picture is shown at 100 pixels to the inch, and drawn at twice that for sharp screens.
WIDTH, HEIGHT, SHOWN_DPI, DRAWN_DPI = 8.8, 3.9, 100, 200
TEXT = 11

mpl.rcParams.update(
    {
        "font.size": TEXT,
        "text.color": INK,
        "axes.edgecolor": GRAY,
        "axes.labelcolor": INK,
        "axes.titlesize": TEXT + 0.5,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "grid.color": PALE,
        "xtick.color": GRAY,
        "ytick.color": GRAY,
        "xtick.labelcolor": INK,
        "ytick.labelcolor": INK,
        "xtick.labelsize": TEXT - 0.5,
        "ytick.labelsize": TEXT - 0.5,
        "lines.linewidth": 2.2,
        "legend.frameon": False,
    }
)
