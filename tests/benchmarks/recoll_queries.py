"""For each line of queries, print the milliseconds of Recoll's top ten with snippets. Run by the system's Python."""

import json
import sys
import time

from recoll import recoll


def milliseconds(text):
    started = time.perf_counter()
    query = database.query()
    total = query.execute(" OR ".join(text.split()))
    for _ in range(min(total, 10)):
        query.makedocabstract(query.fetchone())
    return 1000 * (time.perf_counter() - started)


database = recoll.connect(confdir=sys.argv[1])
for line in sys.stdin:
    print(json.dumps(list(map(milliseconds, json.loads(line)))), flush=True)
