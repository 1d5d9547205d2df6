"""The files of the optional language model. Fetching them is the only use that LSA Desk makes of the network."""

import os
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from lsadesk.errors import LsaDeskError, UsageError
from lsadesk.store.home import data_home, private_directory
from lsadesk.store.settings import DEFAULT_MODEL

_REPOSITORY = f"Xenova/{DEFAULT_MODEL}"
_TOKENIZER = "tokenizer.json"
_NETWORKS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")


class ModelFiles(NamedTuple):
    tokenizer: Path
    network: Path

    @property
    def identity(self) -> str:
        return f"{self.network.parent.parent.name}/{self.network.parent.name}/{self.network.stat().st_size}"


def can_run_models() -> bool:
    return all(map(find_spec, ("onnxruntime", "tokenizers")))


def _directory(model: str) -> Path:
    return data_home() / "models" / model if model == DEFAULT_MODEL else Path(model)


def model_files(model: str) -> ModelFiles | None:
    """The files of the `model` setting; None if it is off, or cannot be run here."""
    directory = _directory(model)
    if not model or not (directory / _TOKENIZER).is_file() or not can_run_models():
        return None
    networks = (directory / name for name in _NETWORKS if (directory / name).is_file())
    return next((ModelFiles(directory / _TOKENIZER, network) for network in networks), None)


def obtain_model(model: str) -> str:
    """Download the default model unless it is here, or check a folder's. Returns the value for the setting."""
    if not can_run_models():
        raise LsaDeskError('General knowledge needs an extra. In a checkout of LSA Desk, run: pip install ".[model]"')
    if model != DEFAULT_MODEL:
        model = str(Path(model).expanduser().resolve())
        if not model_files(model):
            raise UsageError(f"{model} is not a model folder: it must hold {_TOKENIZER} and model.onnx.")
    elif not model_files(model):
        _download(private_directory(data_home()) / "models" / model)
    return model


def _download(directory: Path) -> None:
    for switch in ("TELEMETRY", "UPDATE_CHECK", "IMPLICIT_TOKEN", "PROGRESS_BARS", "XET"):
        os.environ[f"HF_HUB_DISABLE_{switch}"] = "1"
    from huggingface_hub import hf_hub_download

    try:
        for name in (_NETWORKS[0], _TOKENIZER):
            hf_hub_download(_REPOSITORY, name, local_dir=directory, token=False)
    except Exception as error:  # The client passes on the errors of several libraries beneath it.
        message = f"Could not download {DEFAULT_MODEL} ({type(error).__name__})."
        raise LsaDeskError(f"{message} Check the connection, or choose a model folder.") from error
