"""A parsed query as tantivy queries, along with the terms it seeks and the words it should mark."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tantivy import Occur, Query

from lsadesk.search.filters import Filters
from lsadesk.search.marking import Targets
from lsadesk.search.query import Filter, Fuzzy, Group, Node, Not, Phrase, Token, Wildcard
from lsadesk.search.vocabulary import Vocabulary, rarity, term_query
from lsadesk.store.keyword_schema import WORDS, schema
from lsadesk.text.languages import ENGLISH
from lsadesk.text.terms import Word, read_words
from lsadesk.text.words import fold, is_unspaced, spelling

_EXPANSIONS = 40
_EXPANSIONS_IN_CONCEPT = 3
_LONGEST_NAME = 8
_UNSCORED = 0.01
_JOINED = re.compile(r"\W*+(?:[^\W\d]+(?:[-‐][^\W_]+)+|[oO]['’]\w+|(?:[^\W\d]\.)+[^\W\d]|\d{1,3}(?:,\d{3})+)\W*+")
"""What others write as one word: e-mail, O’Brien, U.S.A., 1,250."""
_LOOSE_FROM = 4
"""A run of this many letter pairs is a sentence, whose parts count as "some of the words"."""


@dataclass(frozen=True)
class Clause:
    query: Query
    partly: Query | None = None
    """Matches documents with only part of it, if that is worth listing."""


def any_of(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])


def all_of(queries: Iterable[Query], but: Iterable[Query] = ()) -> Query:
    musts = [(Occur.Must, query) for query in queries] or [(Occur.Must, Query.all_query())]
    return Query.boolean_query(musts + [(Occur.MustNot, query) for query in but])


def _best_of(queries: list[Query]) -> Query:
    if len(queries) > 1:
        return Query.disjunction_max_query(queries, 0.0)
    return queries[0] if queries else Query.empty_query()


def typed_words(nodes: Iterable[Node]) -> Iterator[Word]:
    for node in nodes:
        if isinstance(node, Token | Phrase):
            yield from read_words(node.text, ENGLISH)
        elif isinstance(node, Group):
            yield from typed_words(node.children)


class Compiler:
    """Compiles clauses, and gathers what they seek as it goes."""

    def __init__(self, vocabulary: Vocabulary, documents: int, nodes: Iterable[Node], filters: Filters) -> None:
        self._vocabulary, self._documents, self._filters = vocabulary, documents, filters
        self._nodes = list(nodes)
        self._content = vocabulary.content_words(list(typed_words(self._nodes)))
        self._only_stop_words = not self._content and all(isinstance(node, Token) for node in self._nodes)
        self.targets = Targets()
        self.terms = defaultdict[int, float](float)
        """How often each term is asked for, as the concept pane reads the query."""
        self.unknown: dict[str, str] = {}
        """Words that no document has: folded, by spelling."""

    def clauses(self) -> list[Clause]:
        return [clause for node in self._nodes if (clause := self._clause(node))]

    def _clause(self, node: Node) -> Clause | None:
        """None for a clause that asks nothing, such as a stop word or a dash."""
        match node:
            case Token():
                return self._token(node)
            case Phrase():
                return self._phrase(read_words(node.text, ENGLISH), node.field, node.slop)
            case Wildcard():
                return self._wildcard(node)
            case Fuzzy():
                return self._fuzzy(node)
            case Filter():
                query = self._filters.query(node)
                return Clause(Query.const_score_query(query, 0)) if query else None
            case Not():
                return self._group(Group((node,), needs_all=True))
            case Group():
                return self._group(node)

    def _group(self, group: Group) -> Clause | None:
        negated = [child.child for child in group.children if isinstance(child, Not) and group.needs_all]
        plain = [child for child in group.children if not (isinstance(child, Not) and group.needs_all)]
        queries = [clause.query for child in plain if (clause := self._clause(child))]
        excluded = [
            each.query for each in Compiler(self._vocabulary, self._documents, negated, self._filters).clauses()
        ]
        if not queries and not excluded:
            return None
        return Clause(all_of(queries, but=excluded) if group.needs_all else any_of(queries))

    def _token(self, token: Token) -> Clause | None:
        if token.field or not (whole := self._as_one_word(token.text)):
            return self._as_typed(token)
        parts = read_words(token.text, ENGLISH)
        apart = self._as_typed(token) or self._phrase(parts, "", 0)
        for word in parts:
            self.unknown.pop(word.spelling, None)
        return Clause(_best_of([*([apart.query] if apart else []), self._word(whole)]))

    def _as_typed(self, token: Token) -> Clause | None:
        words = read_words(token.text, ENGLISH)
        content = [word for word in words if word.spelling in self._content]
        if len(content) == 1 and re.search(r"\w['’]\w", token.text):  # l'eau, Parkinson's
            words = content
        if token.unfinished and words and not is_unspaced(words[-1].folded) and len(words[-1].folded) + len(words) > 2:
            return self._unfinished(words)
        if not (content or token.field or self._only_stop_words or any(word.folded.isdigit() for word in words[1:])):
            return None
        if len(words) == 1 and content and not token.field and not _is_lone_letter(words[0]):
            return Clause(self._whole_or_apart(words[0]))
        clause = self._phrase(words, token.field, 0)
        if clause and len(content) >= _LOOSE_FROM and is_unspaced(content[0].folded) and not token.field:
            return Clause(clause.query, any_of(self._forms(word.spelling) for word in content))
        return clause

    def _as_one_word(self, typed: str) -> Word | None:
        """If some document writes it so."""
        if not _JOINED.fullmatch(typed):
            return None
        whole = read_words(re.sub(r"[\W_]", "", typed), ENGLISH)
        return whole[0] if len(whole) == 1 and whole[0].key and self._vocabulary.is_used(whole[0].folded) else None

    def _seek(self, word: Word, share: float = 1) -> None:
        """Count a word towards the concept and the best passage."""
        forms = self._vocabulary.forms(word.spelling)
        for key, part in self._vocabulary.shares(word.spelling).items():
            self.terms[key] += share * part
            self.targets.weights[key] = rarity(sum(each.frequency for each in forms), self._documents)
        if not forms and not is_unspaced(word.folded) and not self._vocabulary.is_used(word.folded):
            self.unknown[word.spelling] = word.folded

    def _forms(self, word: str) -> Query:
        """The word in any inflection. A stem that is rare only because its language is must not count for more."""
        forms = self._vocabulary.forms(word)
        self.targets.keys.update(form.key for form in forms)
        if len(forms) == 1:
            return forms[0].query()
        overall = rarity(sum(form.frequency for form in forms), self._documents)
        return _best_of(
            [Query.boost_query(form.query(), overall / rarity(form.frequency, self._documents)) for form in forms]
        )

    def _whole_or_apart(self, word: Word) -> Query:
        whole, parts = self._word(word), read_words(" ".join(self._vocabulary.written_apart(word.folded)), ENGLISH)
        self._content.update(each.spelling for each in parts if each.key)
        if not (apart := self._phrase(parts, "", 0)):
            return whole
        self.unknown.pop(word.spelling, None)
        return _best_of([whole, apart.query])

    def _word(self, word: Word) -> Query:
        self._seek(word)
        query = self._forms(word.spelling)
        if self._vocabulary.languages == [ENGLISH] and self._vocabulary.forms(word.spelling):
            return query
        self.targets.words.add(word.folded)
        return _best_of([query, Query.boost_query(term_query(WORDS, word.folded), 0.3)])

    def _phrase(self, words: list[Word], field: str, slop: int) -> Clause | None:
        folded = [word.folded for word in words]
        if not folded:
            return None
        if not field:
            for word in words:
                if word.spelling in self._content:
                    self._seek(word)
        if len(words) == 1 and _is_lone_letter(words[0]):
            self.targets.letters.append(folded[0])
            return Clause(self._matching(f".*{folded[0]}.*", field, self._vocabulary.starting_with(folded[0], 8)))
        if len(words) == 1:
            self.targets.words.add(folded[0])
            return Clause(term_query(field or WORDS, folded[0]))
        self.targets.phrases.append((tuple(folded), slop))
        # A catalogue has "Eyre, Jane" where a letter has "Jane Eyre".
        starts = range(len(folded) if field == "author" and len(folded) <= _LONGEST_NAME else 1)
        orders = [[*folded[start:], *folded[:start]] for start in starts]
        return Clause(_best_of([Query.phrase_query(schema(), field or WORDS, [*order], slop) for order in orders]))

    def _matching(self, pattern: str, field: str, commonest: list[str]) -> Query:
        """tantivy scores every match of a pattern alike, so the commonest words that it matches do the ranking."""
        try:
            every = Query.regex_query(schema(), field or WORDS, pattern)
        except ValueError:  # Too intricate for tantivy's automaton.
            every = Query.empty_query()
        return self._expanded(every, field, commonest)

    def _expanded(self, every: Query, field: str, commonest: list[str]) -> Query:
        words = [word for each in commonest[:_EXPANSIONS] for word in read_words(each, ENGLISH)]
        for word in [word for word in words if word.key and not field][:_EXPANSIONS_IN_CONCEPT]:
            self._seek(word, 1 / min(len(words), _EXPANSIONS_IN_CONCEPT))
            self.unknown.pop(word.spelling, None)
        for word in words:
            self.targets.weights.setdefault(word.key, 1.0)
        ranking = _best_of([term_query(field or WORDS, word.folded) for word in words])
        return any_of([ranking, Query.const_score_query(every, _UNSCORED)])

    def _unfinished(self, words: list[Word]) -> Clause:
        last = words[-1]
        self.targets.patterns.append(re.compile(re.escape(last.folded) + ".*"))
        if len(words) > 1:
            self._phrase(words[:-1], "", 0)
            return Clause(Query.phrase_prefix_query(schema(), WORDS, [word.folded for word in words]))
        commonest = self._vocabulary.starting_with(last.folded, _EXPANSIONS)
        every = Query.regex_query(schema(), WORDS, _literal(last.folded) + ".*")
        if commonest and self._vocabulary.is_fragment(last, commonest[0]):
            return Clause(self._expanded(every, "", commonest))
        # It is a word as it stands, so that word leads and longer ones only follow.
        self.targets.patterns.pop()
        self.targets.words.update(commonest)
        return Clause(any_of([self._whole_or_apart(last), Query.const_score_query(every, _UNSCORED)]))

    def _wildcard(self, wildcard: Wildcard) -> Clause | None:
        queries = []
        for piece in re.findall(r"(?:[^\W_]|[*?\u0300-\u0dff])+", wildcard.pattern):
            parts = [part if part in "*?" else fold(spelling(part)) for part in re.split(r"([*?])", piece) if part]
            if not any(part not in "*?" for part in parts):
                continue
            pattern = "".join({"*": ".*", "?": "."}.get(part) or _literal(part) for part in parts)
            pattern = re.sub(r"(\.\*)+", ".*", pattern)
            if pattern.count("*") > 6:
                queries.append(Query.empty_query())
                continue
            matcher, field = re.compile(pattern), wildcard.field or WORDS
            listed = [] if parts[0] in "*?" else self._vocabulary.starting_with(parts[0], 5000, field)
            if not wildcard.field:
                self.targets.patterns.append(matcher)
            queries.append(self._matching(pattern, wildcard.field, list(filter(matcher.fullmatch, listed))))
        return Clause(all_of(queries)) if queries else None

    def _fuzzy(self, fuzzy: Fuzzy) -> Clause:
        folded = fold(spelling(fuzzy.text))
        near = self._vocabulary.near(folded, fuzzy.distance)
        self.targets.words.update(near)
        every = Query.fuzzy_term_query(schema(), fuzzy.field or WORDS, folded, fuzzy.distance)
        return Clause(self._expanded(every, fuzzy.field, near))


def _is_lone_letter(word: Word) -> bool:
    return len(word.folded) == 1 and is_unspaced(word.folded)


def _literal(word: str) -> str:
    return word.replace("+", r"\+")
