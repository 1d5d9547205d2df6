"""Print the milliseconds that Recoll takes for each query's top ten with snippets. Run by the system's Python."""

import json
import sys
import time

from recoll import recoll

database, times = recoll.connect(confdir=sys.argv[1]), []
for text in json.load(sys.stdin):
    started = time.perf_counter()
    query = database.query()
    total = query.execute(" OR ".join(text.split()))
    for _ in range(min(total, 10)):
        query.makedocabstract(query.fetchone())
    times.append(1000 * (time.perf_counter() - started))
print(json.dumps(times))
