"""Running a sentence-embedding model on this machine."""

import os
import threading
from functools import cache

import numpy as np

from lsadesk.errors import LsaDeskError
from lsadesk.space.arrays import Floats, unit_rows
from lsadesk.store.model_files import ModelFiles

_MOST_TOKENS = 256
_TOKENS_AT_ONCE = 1024
_PIECES_IN_A_REAL_WORD = 2


class Encoder:
    def __init__(self, files: ModelFiles, threads: int) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Read once, as the runtime loads.
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        onnxruntime.disable_telemetry_events()  # The variable does not reach Windows' own event tracing.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = threads, 3
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            tokenizer = Tokenizer.from_file(str(files.tokenizer))
            self._network = onnxruntime.InferenceSession(files.network, options, ["CPUExecutionProvider"])
        except Exception as error:  # Both libraries raise plain Exception.
            raise LsaDeskError(f"The model in {files.tokenizer.parent} cannot be loaded. Choose it again.") from error
        tokenizer.padding, tokenizer.truncation = None, Truncation(_MOST_TOKENS)
        self._tokenizer = tokenizer.compile()
        self._inputs = {each.name for each in self._network.get_inputs()}

    def knows(self, word: str) -> bool:
        """Whether this is a word to the model, which otherwise spells anything out of fragments."""
        pieces = list(map(self._tokenizer.id_to_token, self._tokenizer.encode(word, add_special_tokens=False).ids))
        return len(pieces) <= min(_PIECES_IN_A_REAL_WORD, len(word) // 4 or 1) and "[UNK]" not in pieces

    def encode(self, texts: list[str]) -> Floats:
        """Unit vectors: the mean over each text's tokens. Texts of like length share a batch, to save padding."""
        tokens = [encoding.ids for encoding in self._tokenizer.encode_batch(texts)]
        waiting, vectors = sorted(range(len(texts)), key=lambda place: -len(tokens[place])), dict[int, Floats]()
        while waiting:
            width = len(tokens[waiting[0]])
            count = max(_TOKENS_AT_ONCE // width, 1)
            batch, waiting = waiting[:count], waiting[count:]
            ids = np.array([tokens[place] + [0] * (width - len(tokens[place])) for place in batch], np.int64)
            mask = (np.arange(width) < np.array([len(tokens[place]) for place in batch])[:, None]).astype(np.int64)
            given = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
            states = self._network.run(None, {name: given[name] for name in self._inputs})[0]
            pooled = np.einsum("btd,bt->bd", states, mask.astype(np.float32)) if states.ndim == 3 else states
            vectors.update(zip(batch, pooled, strict=True))
        return unit_rows(np.array([vectors[place] for place in range(len(texts))], np.float32))


_loading = threading.Lock()
_loaded = cache(Encoder)


def query_encoder(files: ModelFiles) -> Encoder:
    with _loading:
        return _loaded(files, 1)
