"""How well the assessment tools work on public data.

usage: assessment.py DATA_FOLDER

With OneStopEnglish (docs.jsonl: article, level, text) it measures coherence, summary feedback and difficulty.
With scored essays (essays.jsonl: prompt, score, text) it measures the flags that grading raises.
"""

import csv
import json
import os
import random
import sys
import tempfile
from collections import defaultdict
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np

from lsadesk import Library
from lsadesk.text.sentences import sentences

LEVELS = ("elementary", "intermediate", "advanced")


def read_rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def library_of(folder, texts):
    folder.mkdir()
    for number, text in enumerate(texts):
        (folder / f"{number}.txt").write_text(text, encoding="utf-8")
    library = Library.open(folder)
    library.update()
    return library


def shuffled(items, draw):
    return draw.sample(items, len(items))


def coherence_trials(assess, articles, draw, found):
    """Both orders are given one sentence a paragraph, so that the layout tells nothing."""
    for article in articles:
        for text in article.values():
            own = sentences(text)
            real, mixed = (assess.coherence("\n\n".join(each)) for each in (own, shuffled(own, draw)))
            found["coherence: real order preferred"].append(real.order > mixed.order)
            found["coherence: the same, by mean similarity alone"].append(real.mean > mixed.mean)
            found["judged in a space of their own"].append(real.own_space)
        first, second = article["advanced"], draw.choice([each for each in articles if each != article])["advanced"]
        links = assess.coherence(f"{first}\n\n{second}").sentences
        seam = next(place for place, link in enumerate(links) if link.after[0] > len(first))
        marked = np.array([link.is_break for link in links])
        found["coherence: join of two articles marked, to a sentence"].append(marked[seam - 1 : seam + 2].any())
        found["coherence: other links marked"].append(np.delete(marked, [seam - 1, seam, seam + 1]).mean())


def retold(source, simple):
    """The first sentence of each of the simple version's paragraphs, with the offset of the one that it retells."""
    originals = source.split("\n\n")
    for paragraph in simple.split("\n\n"):
        original = max(originals, key=lambda each: SequenceMatcher(None, each.split(), paragraph.split()).ratio())
        yield source.index(original), sentences(paragraph)[0]


def summary_trials(assess, articles, draw, found):
    for article in articles:
        source, lines = article["advanced"], list(retold(article["advanced"], article["elementary"]))
        whole = assess.summary(source, "\n\n".join(line for _, line in lines))
        found["summary: own sentences called irrelevant"] += ["irrelevant" in each.faults for each in whole.sentences]
        found["summary: own sentences called redundant"] += ["redundant" in each.faults for each in whole.sentences]
        for place, section in enumerate(whole.sections):
            kept = [line for offset, line in lines if not section.span[0] <= offset < section.span[1]]
            if 0 < len(kept) < len(lines):
                without = assess.summary(source, "\n\n".join(kept))
                found["summary: removed section called missed"].append(not without.sections[place].covered)
                found["summary: retold section called covered"].append(section.covered)
        stray = draw.choice(sentences(draw.choice([each for each in articles if each != article])["elementary"]))
        again = draw.choice(lines)
        twin = sentences(source[again[0] :])[0]
        *_, foreign, lifted = assess.summary(source, f"{whole.summary}\n\n{stray}\n\n{twin}").sentences
        found["summary: another article's sentence called irrelevant"].append("irrelevant" in foreign.faults)
        found["summary: a point made twice called redundant"].append("redundant" in lifted.faults)


def onestop(data, scratch):
    articles = defaultdict(dict)
    for row in read_rows(data / "docs.jsonl"):
        articles[row["article"]][row["level"]] = row["text"]
    articles = list(articles.values())
    trials = {
        "The library holds the articles": [(articles, articles)],
        "The library holds only other articles": [(articles[::2], articles[1::2]), (articles[1::2], articles[::2])],
        "The library is empty": [([], articles)],
    }
    for number, (title, splits) in enumerate(trials.items()):
        found, draw = defaultdict(list), random.Random(0)
        for split, (held, judged) in enumerate(splits):
            with library_of(
                scratch / f"{number}-{split}", [text for each in held for text in each.values()]
            ) as library:
                coherence_trials(library.assess, judged, draw, found)
                summary_trials(library.assess, judged, draw, found)
                for article in judged:
                    easy, middle, hard = (library.assess.difficulty(article[level]) for level in LEVELS)
                    found["difficulty: three levels in order"].append(easy < middle < hard)
        report(title, found)


def spoilt(text, stranger, scored, draw):
    """(name, the flag it should raise, text) for each way to spoil an essay."""
    own = sentences(text)
    yield "another prompt's essay", "off-topic", stranger
    yield "first half written three times", "repetitive", " ".join(own[: len(own) // 2 + 1] * 3)
    yield "words shuffled", "shuffled", " ".join(shuffled(text.split(), draw))
    if len(own) >= 8:
        yield "sentences shuffled (8 or more)", "shuffled", " ".join(shuffled(own, draw))
    yield (
        "scored essay, 1 word in 20 changed",
        "near-copy",
        " ".join("thing" if place % 20 == 19 else word for place, word in enumerate(scored.split())),
    )


def essays(data, scratch):
    rows, found, draw = read_rows(data / "essays.jsonl"), defaultdict(list), random.Random(0)
    for prompt in sorted({row["prompt"] for row in rows}):
        own = [row for row in rows if row["prompt"] == prompt][:400]
        scored, fresh, strangers = own[:300], own[300:], [row["text"] for row in rows if row["prompt"] != prompt]
        table = scratch / "scores.csv"
        with table.open("w", newline="") as out:
            csv.writer(out).writerows((f"{number}.txt", row["score"]) for number, row in enumerate(scored))
        with library_of(scratch / str(prompt), [row["text"] for row in own]) as library:
            grading = library.assess.grade(table)
            for grade in grading.grades:
                found["real essays flagged"].append(bool(grade.flags))
                if not grade.flags:
                    error = abs(grade.score - own[int(grade.essay.name.removesuffix(".txt"))]["score"])
                    found["confidence, on average"].append(grade.confidence)
                    found["scores within the margin"].append(error <= grading.scale.margin)
            kinds = defaultdict(dict)
            for number, row in enumerate(fresh):
                for name, flag, text in spoilt(row["text"], draw.choice(strangers), scored[number]["text"], draw):
                    kinds[name, flag][str(number)] = text
            for (name, flag), texts in kinds.items():
                found[f"{name}: {flag}"] += [flag in each.flags for each in library.assess.grade(table, texts).grades]
    report("300 scored essays a prompt, and 100 to grade", found)


def report(title, found):
    print(title)
    for name, outcomes in found.items():
        print(f"  {np.mean(outcomes):6.1%} of {len(outcomes):5}  {name}", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    data = Path(sys.argv[1])
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["LSADESK_HOME"] = str(Path(scratch, "home"))
        (onestop if (data / "docs.jsonl").exists() else essays)(data, Path(scratch))
