"""Rate a few films and get an explained top ten: the demo that opens and closes the core."""

import recsys_helpers as rh
from recsys_helpers.demos.toolkit.chart import Chart
from recsys_helpers.demos.toolkit.controls import Steps
from recsys_helpers.demos.toolkit.demo import Demo, Reading
from recsys_helpers.models.model import Model

# Each control's name, the film's MovieLens id, and its label.
FILMS = {
    "toy_story": (1, "Toy Story"),
    "matrix": (2571, "The Matrix"),
    "lion_king": (364, "The Lion King"),
    "inception": (79132, "Inception"),
    "potter": (4896, "Harry Potter (2001)"),
    "dark_knight": (58559, "The Dark Knight"),
    "titanic": (1721, "Titanic"),
    "star_wars": (260, "Star Wars (1977)"),
}
STARS = {"not seen": 0, **{f"{stars} ★": stars for stars in range(1, 6)}}
NOTHING = dict.fromkeys(FILMS, 0)
CARTOONS = NOTHING | {"toy_story": 5, "lion_king": 5, "potter": 5, "matrix": 2, "inception": 2}
THRILLS = NOTHING | {"matrix": 5, "inception": 5, "dark_knight": 5, "titanic": 1, "lion_king": 2}
WELL_KNOWN = 400


def own_top_ten(model: Model, title: str, start: dict[str, int]) -> Demo:
    """`model` must have been fitted on MovieLens."""
    chart = Chart(
        title,
        "Ten recommended films, each with a bar for its score and the rating that helped it most.",
        "Score",
        5,
    )
    well_known = rh.movielens().most_rated(WELL_KNOWN)
    catalog = model.ratings.catalog
    short = {catalog.names[item]: label for item, label in FILMS.values()}

    def draw(**stars: int) -> Reading:
        mine = {FILMS[film][0]: rating for film, rating in stars.items() if rating}
        given = {catalog.names[item]: rating for item, rating in mine.items()}
        best = model.recommend(mine, 10, among=well_known)
        reasons = []
        for item in best["item"]:
            match model.explain(mine, item).main_reason():
                case (_, amount, str(film)):
                    reasons.append(f"+{amount:.2f}: you gave {short[film]} {given[film]} ★")
                case _:
                    reasons.append("widely liked")
        chart.fill(catalog.names[best["item"]], best["score"], reasons)
        return Reading(
            f"Chosen from the {WELL_KNOWN} most rated films, using {len(mine)} of your ratings. "
            f"First: {catalog.names[best['item'].iloc[0]]}.",
            items=best["item"].tolist(),
            scores=best["score"].to_numpy(),
        )

    return Demo(
        chart,
        draw,
        {"Cartoons and magic": CARTOONS, "Dark and clever": THRILLS, "Clear my ratings": NOTHING},
        **{film: Steps(label, STARS, start[film]) for film, (_, label) in FILMS.items()},
    )
