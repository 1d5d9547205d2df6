"""The guide's example files, and made-up essays whose quality is known."""

import random
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"

_OPENING = "To begin with, this essay is about the river and why it floods."
_POINTS = [
    "Heavy rain falls on the hills above the valley",
    "the soil is soon too wet to hold any more water",
    "small streams carry the water down to the river",
    "the level of the river rises above its banks",
    "water spreads over the fields on either side",
    "roads and bridges in the town have to be closed",
    "trees on the slopes would slow the flow of water",
    "walls and ponds can protect the houses of the town",
]
_FILLERS = ["I think that", "it is true that", "we all know that", "people say that", "you can see that", "of course"]
_ASIDES = ["in winter", "every year", "at night", "very quickly", "in the end", "as well", "after a storm", "again"]


def essay(points, seed):
    """An essay that makes this many of the eight points, in wording of its own."""
    draw = random.Random(seed)
    made = [_POINTS[place].lower().split() for place in sorted(draw.sample(range(len(_POINTS)), points))]
    for words in made:
        for _ in range(2):
            words.insert(draw.randrange(2, len(words)), draw.choice(_ASIDES))
    return " ".join([_OPENING, *(f"{draw.choice(_FILLERS).capitalize()} {' '.join(words)}." for words in made)])
