"""The optional model, with a tiny real ONNX network that knows one thing: a medic is a doctor."""

import json

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper

from lsadesk.errors import UsageError


@pytest.fixture
def model(tmp_path):
    words = {"[UNK]": 0, "doctor": 1, "medic": 2, "river": 3}
    table = numpy_helper.from_array(np.array([[0, 0], [1, 0], [1, 0], [0, 1]], np.float32), "table")
    graph = helper.make_graph(
        [helper.make_node("Gather", ["table", "input_ids"], ["states"])],
        "lookup",
        [helper.make_tensor_value_info("input_ids", TensorProto.INT64, [None, None])],
        [helper.make_tensor_value_info("states", TensorProto.FLOAT, [None, None, 2])],
        [table],
    )
    (directory := tmp_path / "model").mkdir()
    onnx.save(
        helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 13)]), directory / "model.onnx"
    )
    tokenizer = {"version": "1.0", "added_tokens": [], "pre_tokenizer": {"type": "Whitespace"}}
    tokenizer["model"] = {"type": "WordLevel", "vocab": words, "unk_token": "[UNK]"}
    (directory / "tokenizer.json").write_text(json.dumps(tokenizer))
    return str(directory)


def test_model_finds_a_synonym_that_the_library_lacks_but_not_nonsense(sample_copy, model):
    assert not sample_copy.search("medic").concept
    sample_copy.use_model(model)
    sample_copy.update()
    hits = sample_copy.search("medic").concept
    assert [hit.path.split("/")[0] for hit in hits[:3]] == ["Health"] * 3
    assert all(hit.why for hit in hits)
    assert not sample_copy.search("xqzzy").concept


def test_reading_resumes_and_offers_no_hits_of_its_own_until_it_is_nearly_done(sample_copy, model):
    sample_copy.use_model(model)
    read = []
    for _ in range(2):
        sample_copy.update(hurry=True)
        read.append(sample_copy.searcher().knowledge.is_read.sum())
    assert 0 < read[0] < read[1] < 120
    assert not sample_copy.search("medic").concept


def test_turning_the_model_off_removes_its_vectors(sample_copy, model):
    sample_copy.use_model(model)
    sample_copy.update()
    sample_copy.configure(model="")
    sample_copy.update()
    assert not sample_copy.search("medic").concept
    assert not list(sample_copy.home.directory.glob("embeddings*"))


def test_folder_without_a_model_is_refused(library, tmp_path):
    with pytest.raises(UsageError, match="not a model folder"):
        library.use_model(str(tmp_path))
