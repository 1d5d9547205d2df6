"""Time the first use of every feature through `Library`, the command line and the window.

usage: python -m tests.benchmarks.features FOLDER "A QUERY" [FEATURE...]

Each interface works on its own copy of a new index. `Library` is opened afresh for each feature, a command is a whole
process, and the window is one window, timed until it has nothing left to do. Its longest pause is given too. A folder
with the subfolders de-DE and en-US, or french and english, also has its languages linked.
"""

import gc
import os
import shutil
import sys
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

from PySide6.QtWidgets import QApplication, QDialog

from lsadesk import Library
from lsadesk.search.request import Request
from lsadesk_app.gui.application import prepare
from lsadesk_app.gui.browse import tools
from tests.assess.examples import EXAMPLES
from tests.benchmarks.event_loop import Pauses
from tests.benchmarks.measuring import LSADESK, seconds_of
from tests.gui.driver import Driver, until

ANSWERS, SOURCE, SUMMARY, DRAFT, KNOWN, QUESTIONS = (
    EXAMPLES / name for name in ("answers.csv", "bees.md", "bees-summary.txt", "draft.txt", "known.txt", "synonyms.csv")
)


def tool(desk, name, fill):
    desk.menu("Tools", name)
    fill(dialog := desk.dialog(QDialog))
    desk.settle()
    dialog.run_button.click()


def save(desk, name, path):
    desk.menu("File", "Export", name)
    desk.give_path(path)


def check(desk):
    before = desk.session.activity.version
    desk.menu("Library", "Check for Changes")
    until(lambda: desk.session.activity.version != before and desk.session.is_settled)


def tag(desk):
    desk.menu("Document", "Add Tag…")
    desk.answer("first")


def want(desk):
    desk.session.file(lambda: desk.session.library.interests.mark("Mine", [desk.session.selection[0].id]))
    desk.menu("Library", "Interests and Inbox…")


def link(dialog, languages):
    dialog.first.choose(languages[0])
    dialog.second.choose(languages[1])


def dimensions(desk):
    desk.menu("Tools", "Topics and Dimensions")
    desk.dialog(QDialog).tabs.setCurrentIndex(1)


def features(it):
    """By name: the call, the command's arguments, and what is done in the window. None where there is no such thing."""
    query, word, one, other, results, vectors = it.query, it.word, it.one, it.other, it.results, it.vectors
    return {
        "Check for changes": (Library.update, ["index"], check),
        "Search": (lambda on: on.search(query), ["search", query], lambda d: d.type(query)),
        "Filter counts": (lambda on: on.facets(Request(query)), None, lambda d: d.menu("View", "Filters")),
        "Similar documents": (
            lambda on: on.similar(one),
            ["similar", one],
            lambda d: (d.menu("Document", "More Like This"), d.menu("View", "Back")),
        ),
        "Related words": (
            lambda on: on.explore.related(one),
            ["related", one],
            lambda d: d.view.concept.list.choose(3),
        ),
        "Result groups": (lambda on: on.explore.result_clusters(on.search(query).concept), ["groups", query], None),
        "Key phrases": (lambda on: on.explore.keyphrases(one), ["keyphrases", one], None),
        "Clusters, two levels": (
            lambda on: [on.explore.subclusters(each) for each in on.explore.clusters()],
            ["clusters", "--depth", "2"],
            None,
        ),
        "Map": (lambda on: on.explore.map(), ["map"], lambda d: d.menu("View", "Browse")),
        "Finer clusters": (
            lambda on: on.explore.clusters(20),
            ["clusters", "-k", "20"],
            lambda d: (d.menu("View", "Browse"), d.workspace.browse.finer.click()),
        ),
        "Concept graph": (
            lambda on: on.explore.graph(one),
            ["graph", one],
            lambda d: d.menu("Document", "Concept Graph"),
        ),
        "Senses": (
            lambda on: on.explore.senses(word),
            ["senses", word],
            lambda d: tools.open_word(d.session, d.window, word),
        ),
        "Compare": (
            lambda on: on.explore.compare(one, other),
            ["compare", one, other],
            lambda d: tools.open_comparison(d.session, d.window, one, other),
        ),
        "Topics": (lambda on: on.explore.topics(), ["topics"], lambda d: d.menu("Tools", "Topics and Dimensions")),
        "Dimensions": (lambda on: on.explore.dimensions(), ["dimensions"], dimensions),
        "Duplicates": (lambda on: on.explore.duplicates(), ["duplicates"], lambda d: d.menu("Tools", "Duplicates")),
        "Tag": (lambda on: on.filing.tag([one], "first"), ["mark", one, "--tag", "first"], tag),
        "Suggest tags": (lambda on: on.filing.suggest(), ["classify"], lambda d: d.menu("Library", "Suggest Tags…")),
        "Interest": (
            lambda on: (on.interests.mark("Mine", [one]), on.interests.ranked("Mine")),
            ["interest", "Mine", "--want", one],
            want,
        ),
        "Export results": (
            lambda on: on.export(on.search(query).concept, results),
            ["export", results, query],
            lambda d: save(d, "Results…", results),
        ),
        "Export vectors": (
            lambda on: on.export_vectors(vectors),
            ["export", vectors],
            lambda d: save(d, "Vectors for NumPy…", vectors),
        ),
        "Grade": (
            lambda on: on.assess.grade(ANSWERS),
            ["grade", "--scores", ANSWERS],
            lambda d: tool(d, "Grade Essays…", lambda it: it.table.set_path(ANSWERS)),
        ),
        "Summary": (
            lambda on: on.assess.summary(SOURCE, SUMMARY),
            ["summary", SOURCE, SUMMARY],
            lambda d: tool(
                d, "Summary Feedback…", lambda it: (it.source.open_file(SOURCE), it.summary.open_file(SUMMARY))
            ),
        ),
        "Coherence": (
            lambda on: on.assess.coherence(DRAFT),
            ["coherence", DRAFT],
            lambda d: tool(d, "Coherence…", lambda it: it.text.open_file(DRAFT)),
        ),
        "Read next": (
            lambda on: on.assess.read_next(KNOWN),
            ["read-next", KNOWN],
            lambda d: tool(d, "What to Read Next…", lambda it: it.known.open_file(KNOWN)),
        ),
        "Multiple choice": (
            lambda on: on.assess.choose_all(QUESTIONS),
            ["choose", "--questions", QUESTIONS],
            lambda d: tool(
                d, "Multiple Choice…", lambda it: (it.what.setCurrentIndex(1), it.table.set_path(QUESTIONS))
            ),
        ),
        "Words for an idea": (
            lambda on: on.assess.words_for(KNOWN),
            ["words", KNOWN],
            lambda d: tool(d, "Words for an Idea…", lambda it: it.passage.open_file(KNOWN)),
        ),
        "Link languages": it.languages
        and (
            lambda on: on.languages.align(*it.languages),
            ["align", *it.languages],
            lambda d: tool(d, "Search Across Languages…", lambda dialog: link(dialog, it.languages)),
        ),
    }


def through_library(folder, call):
    with Library.open(folder) as library:
        started = time.perf_counter()
        call(library)
        return time.perf_counter() - started


def through_window(desk, act):
    """Seconds, and the longest pause in milliseconds."""
    watch = Pauses()
    act(desk)
    desk.settle()
    pauses = watch.stop()
    for dialog in desk.window.findChildren(QDialog):
        dialog.close()
    desk.menu("View", "Search")
    return pauses.sum() / 1000, pauses.max()


def main(folder, query, names, built, scratch):
    with Library.open(folder) as library:
        library.update()
        one, other = (hit.id for hit in library.search(query, 2, cut_off=False).concept)
        library.filing.tag([other], "second")
    pairs = [pair for pair in (("de-DE", "en-US"), ("french", "english")) if (folder / pair[0]).is_dir()]
    it = SimpleNamespace(query=query, word=query.split()[0], one=one, other=other, languages=pairs and pairs[0])
    it.results, it.vectors = scratch / "results.csv", scratch / "vectors.npz"
    chosen = {name: ways for name, ways in features(it).items() if ways and (name in names or not names)}

    def start_afresh():
        shutil.rmtree(scratch / "copy", ignore_errors=True)
        os.environ["LSADESK_HOME"] = str(shutil.copytree(built, scratch / "copy"))
        os.sync()

    # The window comes first, so that it pays for its own imports.
    start_afresh()
    prepare(application := QApplication([]))
    (desk := Driver()).open(folder)
    gc.freeze()
    in_window = {}
    if "Search" not in chosen:
        desk.type(query)
    for name, (*_, act) in chosen.items():
        in_window[name] = "{:8.2f}{:7.0f}".format(*through_window(desk, act)) if act else ""
    desk.close()
    application.quit()
    for path in (it.results, it.vectors):
        path.unlink(missing_ok=True)
    start_afresh()
    in_library = {name: through_library(folder, call) for name, (call, *_) in chosen.items()}
    start_afresh()
    print(f"{'':22} Library s command s window s pause ms")
    for name, (_, command, _) in chosen.items():
        cached = [] if command in (["index"], None) or command[0] == "align" else ["--cached"]
        whole = f"{seconds_of(LSADESK, command[0], folder, *command[1:], *cached):10.2f}" if command else " " * 10
        print(f"{name:22}{in_library[name]:10.3f}{whole} {in_window[name]}", flush=True)


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as directory:
        os.environ["LSADESK_HOME"] = f"{directory}/built"
        main(Path(sys.argv[1]).resolve(), sys.argv[2], sys.argv[3:], Path(directory, "built"), Path(directory))
