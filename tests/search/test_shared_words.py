from lsadesk import Library
from lsadesk.search.intent import text_counts
from lsadesk.search.vocabulary import Vocabulary

ITALIAN = (
    "Questo documento spiega come la memory viene usata dal sistema, e perché non si deve mai dimenticare di "
    "liberarla quando il lavoro è finito. Le regole sono semplici, ma sono anche molto importanti per tutti."
)


def test_word_borrowed_by_another_language_counts_by_its_use(folder, write):
    english = "The memory of the machine is shared between all of the programs that are running on it, as in case {}."
    write({f"{number}.txt": english.format(number) for number in range(9)} | {"it.txt": ITALIAN})
    with Library.open(folder) as library:
        library.update()
        _, counts = text_counts(Vocabulary(library.searcher().snapshot), "memory")
    assert sorted(round(float(count), 2) for count in counts) == [0.1, 0.9]


def test_half_typed_word_is_not_taken_for_a_rare_stem(folder, write):
    write({f"{number}.txt": f"The government met on day {number}." for number in range(4)} | {"g.txt": "A governess."})
    write({f"other{number}.txt": f"Apples ripen in orchard {number}." for number in range(12)})
    with Library.open(folder) as library:
        library.update()
        assert "0.txt" in [hit.path for hit in library.search("gover", typing=True).concept]
