"""Rate any films and get an explained top ten: the demo that opens and closes the core."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

import recsys_helpers as rh
from recsys_helpers.data.text import counted
from recsys_helpers.demos import my_ratings
from recsys_helpers.demos.shelves import EXAMPLES, PICTURED, SPREAD, Finder, shelves
from recsys_helpers.demos.toolkit import panels
from recsys_helpers.demos.toolkit.controls import Choice, Search, Stars
from recsys_helpers.demos.toolkit.demo import Demo, Frame
from recsys_helpers.demos.toolkit.words import shortened
from recsys_helpers.models.explanation import Part, main_reason
from recsys_helpers.models.portable.adviser import Adviser

MINE = "My ratings"
ALT = "Films with stars to click, beside ten recommended films with their genres and reasons."


def prepare(
    model: Any, file: str | Path | None, among: Iterable[int] | None = None
) -> dict[str, Any]:
    """Fit the model, which is to recommend `among` some films or all. Only a `file` is saved."""
    ratings = rh.movielens()
    catalog, liked = ratings.catalog, ratings.subset(ratings.values >= 4)
    counts = zip(liked.item_counts().tolist(), ratings.item_counts().tolist(), strict=True)
    return {
        "titles": catalog.captions.to_dict(),
        "genres": catalog.table["genres"].str.replace(r"\|?IMAX", "", regex=True).to_dict(),
        "fans": dict(zip(ratings.items.tolist(), counts, strict=True)),
        "shelves": shelves(),
        "finder": Finder(),
        "adviser": Adviser(model.fit(ratings), among),
        "file": file and str(Path(file).absolute()),
        "mine": None,  # a web page puts here the ratings that the browser keeps
    }


class TopTen(Demo):
    """Only rating a film changes the reader's `stars`. An example is just shown in their place."""

    example = {"shelf": PICTURED}

    def __init__(
        self, data: dict[str, Any], title: str, remark: Callable[[list[Part]], str] = lambda _: ""
    ) -> None:
        self.data, self.remark, self.problem = data, remark, ""
        self._cards = lru_cache(32)(self._top_ten)  # typing in the search box changes no list
        self.unsaved: dict[int, float] = {}
        stars = self._through_file() or data["mine"] or {}
        presets: dict[str, Any] = {name: {"find": "", "shelf": name} for name in EXAMPLES}
        presets[MINE] = lambda stars, **_: {"find": "", "shelf": MINE if stars else SPREAD}
        names = {name: name for name in [MINE, *data["shelves"]]}
        names |= {f"Example: {name.lower()}": name for name in EXAMPLES}
        super().__init__(
            title,
            ALT,
            self._draw,
            presets,
            find=Search("Search for any film", [], ""),
            shelf=Choice("Or pick from", names, MINE if stars else SPREAD),
            stars=Stars(stars),
        )

    def _through_file(self) -> dict[int, float] | None:
        """Save what is unsaved, and give all that the file holds, unless something is wrong."""
        if not self.data["file"]:
            return None
        path = Path(self.data["file"])
        try:
            kept = my_ratings.update(self.unsaved, path) if self.unsaved else my_ratings.saved(path)
        except rh.UnreadableFile as error:
            self.problem = f"{error} Mend or rename it. Until then, new ratings are not saved."
        except OSError as error:
            self.problem = (
                f"{path.name} cannot be written: {error.strerror}. If a spreadsheet has it open, "
                "close that. Until then, new ratings last only while this demo runs."
            )
        else:
            self.unsaved, self.problem = {}, ""
            return kept
        return None

    def rate(self, item: int, stars: float) -> Frame:
        self.unsaved[item] = stars
        mine, kept = self.values["stars"] | {item: stars}, self._through_file()
        if kept is not None:  # a film with its stars taken away keeps its row, in case of a slip
            mine = dict.fromkeys(mine, 0) | kept
        # Stars that are kept nowhere are cleared by Reset, for the next volunteer.
        if self.data["file"] or self.data["mine"] is not None:
            self.start = self.start | {"stars": mine}
        return self.set(stars=mine)

    def set(self, **values: Any) -> Frame:
        """Picking a shelf ends a search, and a search ends an example."""
        if "shelf" in values:
            values.setdefault("find", "")
        elif values.get("find") and self.values["shelf"] in EXAMPLES:
            values["shelf"] = SPREAD
        return super().set(**values)

    def _top_ten(self, rated: tuple[tuple[int, float], ...], who: str) -> dict[int, Any]:
        """A card for each film. Where no single rating is the cause, a plain fact stands in."""
        cards = {}
        for item, parts in self.data["adviser"].top(dict(rated)).items():
            fans, raters = self.data["fans"][item]
            why = main_reason(parts, sum(part.amount for part in parts))
            reason = why.reason if why else f"Liked by {fans} of its {counted(raters, 'rater')}"
            title, genres = self.data["titles"][item], self.data["genres"][item].replace("|", ", ")
            cards[item] = title, genres, _because(who, reason), self.remark(parts)
        return cards

    def _draw(self, find: str, shelf: str, stars: dict[int, float]) -> Frame:
        titles, find, own = self.data["titles"], find.strip(), shelf not in EXAMPLES
        stars = stars if own else EXAMPLES[shelf]
        if find:
            films = self.data["finder"].search(find)
            heading = f"{'Not here?' if films else 'Nothing found.'} The films end in 2016."
        elif shelf in self.data["shelves"]:
            films, heading = self.data["shelves"][shelf], "Click the stars of any you know"
        else:
            films = sorted(stars, key=titles.get)
            heading = "Your ratings" if films else "No ratings yet. Search for a film."
        rated = tuple(sorted((item, given) for item, given in stars.items() if given))
        best = self._cards(rated, "you" if own else "they")
        cards = list(best.values())
        first = cards[0][0] if cards else "none, as every film is rated"
        lines = [f"From {counted(len(rated), 'rating')}, the first choice is {first}."]
        if not own:
            heading = f"Example: {shelf.lower()}"
            lines += [f"This viewer is invented. To rate films yourself, press {MINE}."]
        elif self.problem:
            heading, lines = "⚠ Not saved: see the note below", [*lines, f"⚠ {self.problem}"]
        elif self.data["file"]:
            lines += [f"Your ratings are kept in {Path(self.data['file']).name}."]
        elif self.data["mine"] is not None:
            lines += ["Your ratings are kept in this browser, and are sent nowhere."]
        rows = [(item, titles[item], stars.get(item, 0)) for item in films]
        above = f"{'Your' if own else 'Their'} top ten" if rated else "Everybody's top ten, so far"
        return Frame(
            [panels.stars(rows, heading, own, wide=4), panels.cards(cards, above, wide=7)],
            *lines,
            films=films,
            items=list(best),
        )


def _because(who: str, reason: str) -> str:
    """'Gave 5 to Up' becomes 'Because you gave 5 ★ to Up'."""
    words = reason.replace("Gave", f"Because {who} gave", 1).replace(" to ", " ★ to ", 1)
    return shortened(words, 60)
