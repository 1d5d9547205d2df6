"""For each line of queries, print the milliseconds of both panes' top ten, with snippets and reasons."""

import json
import sys

from lsadesk import Library

with Library.open(sys.argv[1]) as library:
    for line in sys.stdin:
        print(json.dumps([library.search(query, 10).ms for query in json.loads(line)]), flush=True)
