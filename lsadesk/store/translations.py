"""Which documents translate each other. The notes keep this, so it outlives every rebuild."""

import json
import os
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence

from xxhash import xxh3_64_hexdigest

from lsadesk.store.catalog import Catalog
from lsadesk.store.entries import NO_TEXT, Entry
from lsadesk.store.following import anchor_of, anchored
from lsadesk.store.notes import Notes

Pair = tuple[Entry, Entry]

_PAIRS_ASKED = 20


def _plain(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def pairs_by_name(catalog: Catalog, folders: Sequence[str]) -> list[Pair]:
    """Documents at the same place under the two subfolders. If need be, the names may differ in their extension."""
    entries, sides = list(catalog.all_entries()), []
    for folder, opposite in (folders, folders[::-1]):
        named = defaultdict(list)
        for entry in entries:
            nested = opposite.startswith(f"{folder}/") and entry.path.startswith(f"{opposite}/")
            if entry.path.startswith(f"{folder}/") and not nested:
                name, part = _plain(entry.path[len(folder) :]), entry.description.part
                for form in {name, os.path.splitext(name)[0]}:
                    named[form, part].append(entry)
        sides.append({name: found[0] for name, found in named.items() if len(found) == 1})
    first, second = sides
    return list(dict.fromkeys((first[name], second[name]) for name in sorted(first.keys() & second.keys())))


def usable(pairs: Sequence[Pair]) -> list[Pair]:
    """Each pair of texts once, without those that are unread or were left untranslated."""
    by_texts = {(one.text, other.text): (one, other) for one, other in pairs}
    return [pair for texts, pair in by_texts.items() if NO_TEXT not in texts and texts[0] != texts[1]]


def remember_pairs(notes: Notes, catalog: Catalog, pairs: Sequence[Pair], folders: Sequence[str], method: str) -> None:
    anchors = [[anchor_of(catalog, entry) for entry in pair] for pair in pairs]
    chosen = {"method": method, "folders": list(folders), "pairs": xxh3_64_hexdigest(json.dumps(anchors).encode())}
    notes.put("translations", {"pairs": anchors})
    notes.put("alignment", chosen)


def forget_pairs(notes: Notes) -> None:
    for kind in ("alignment", "translations"):
        if items := notes.items(kind):
            notes.put(kind, dict.fromkeys(items))


def current_folders(notes: Notes, catalog: Catalog) -> list[str]:
    """The two subfolders, under the names that they have now; none if the pairs came from a table."""
    folders, pairs = notes.items("alignment").get("folders", []), notes.items("translations").get("pairs", [])
    asked = pairs[:: len(pairs) // _PAIRS_ASKED + 1]
    return [_folder_now(catalog, folder, [pair[side] for pair in asked]) for side, folder in enumerate(folders)]


def _folder_now(catalog: Catalog, folder: str, anchors: list[list[str]]) -> str:
    """If none of these is in it any more, it is where most have gone."""
    moves = [(entry.path, anchor[0][len(folder) :]) for anchor in anchors if (entry := anchored(catalog, *anchor))]
    places = Counter(path.removesuffix(tail) for path, tail in moves if path.endswith(tail))
    return folder if folder in places or not places else places.most_common(1)[0][0]


def current_pairs(notes: Notes, catalog: Catalog) -> list[Pair]:
    """The remembered pairs that are still there, and any that have since been put in the two subfolders."""
    folders = current_folders(notes, catalog)
    pairs = pairs_by_name(catalog, folders) if folders else []
    for anchors in notes.items("translations").get("pairs", []):
        one, other = (anchored(catalog, *anchor) for anchor in anchors)
        if one and other:
            pairs.append((one, other))
    return usable(pairs)
