"""The usual Python way to both panes, for a folder of text: a Whoosh index, and gensim's LSI over paragraphs."""

import sys
from pathlib import Path

from gensim import corpora, models, similarities
from whoosh import analysis, fields, index

folder, scratch = map(Path, sys.argv[1:])
analyser = analysis.StemmingAnalyzer(cachesize=-1)
schema = fields.Schema(path=fields.ID(stored=True), text=fields.TEXT(analyser))
writer, passages = index.create_in(scratch, schema).writer(limitmb=512), []
for path in folder.rglob("*.txt"):
    text = path.read_text(encoding="utf-8", errors="replace")
    writer.add_document(path=str(path), text=text)
    terms = [token.text for token in analyser(text)]
    passages += [terms[start : start + 80] for start in range(0, len(terms), 80)]
writer.commit()
dictionary = corpora.Dictionary(passages)
dictionary.filter_extremes(no_below=2, no_above=1, keep_n=50_000)
counts = [dictionary.doc2bow(passage) for passage in passages]
weighted = list(models.LogEntropyModel(counts)[counts])
space = models.LsiModel(weighted, 300, dictionary)
similarities.MatrixSimilarity(space[weighted], num_features=300)
