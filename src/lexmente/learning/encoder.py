"""Vectors for a marked word in its sentence, from a frozen Hugging Face encoder."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache

import numpy as np

from lexmente.domain.errors import InputError, MissingExtraError
from lexmente.domain.progress import Progress, quietly
from lexmente.learning.model import Floats

DEFAULT_ENCODER = "FacebookAI/xlm-roberta-base"
_CONTEXT = 70  # characters kept on each side of the word
_BATCH = 32
_DEPTH = 2 / 3  # middle layers know more grammar than the last, and the rest need not run
_LENGTH = 8.0  # of a vector; it sets how much the vector counts beside the cues


class Encoder:
    def __init__(self, name: str) -> None:
        """`name` is a model on the Hugging Face hub, or a folder."""
        try:
            import torch
            from transformers import AutoModel, AutoTokenizer
        except ImportError:
            raise MissingExtraError("The encoder recipe", "encoder") from None
        try:
            with _quiet_loading():
                self._tokenizer = AutoTokenizer.from_pretrained(name)
                network, loaded = AutoModel.from_pretrained(
                    name, use_safetensors=True, output_loading_info=True
                )
        except (OSError, ValueError) as error:
            cause = str(error).splitlines()[0]
            raise InputError(f"cannot load the encoder {name!r}: {cause}; check its name") from None
        if missing := [key for key in loaded["missing_keys"] if "pooler." not in key]:
            raise InputError(f"the encoder {name!r} lacks the weights {min(missing)}; name another")
        self._network, self._torch = network.eval(), torch
        self._lock = threading.Lock()  # a tokenizer serves one thread at a time
        try:
            self._layer = round(self._network.config.num_hidden_layers * _DEPTH)
            stack = getattr(self._network, "encoder", None)
            if hasattr(stack, "layer"):
                stack.layer = stack.layer[: self._layer]  # type: ignore[union-attr]
            self.vectors([("sim", 0, 3)])
        except (AttributeError, KeyError, TypeError, ValueError):
            raise InputError(
                f"{name!r} is not a text encoder of BERT's kind; name one, as {DEFAULT_ENCODER}"
            ) from None

    def vectors(
        self, words: Sequence[tuple[str, int, int]], progress: Progress = quietly
    ) -> Floats:
        """One row for each (sentence, start, end): the mean over the word's pieces."""
        windows = []
        for sentence, start, end in words:
            left = max(0, start - _CONTEXT)
            windows.append((sentence[left : end + _CONTEXT], start - left, end - left))
        order = sorted(range(len(windows)), key=lambda place: len(windows[place][0]))
        found = np.zeros((len(windows), self._network.config.hidden_size), np.float32)
        progress("Encoding", 0, len(order))
        for first in range(0, len(order), _BATCH):
            places = order[first : first + _BATCH]
            found[places] = self._encode([windows[place] for place in places])
            progress("Encoding", first + len(places), len(order))
        return found

    def _encode(self, windows: list[tuple[str, int, int]]) -> Floats:
        with self._lock, self._torch.inference_mode():
            pieces = self._tokenizer(
                [text for text, _, _ in windows],
                padding=True,
                truncation=True,
                return_offsets_mapping=True,
                return_tensors="pt",
            )
            offsets = pieces.pop("offset_mapping").numpy()
            states = self._network(**pieces, output_hidden_states=True).hidden_states[self._layer]
        spans = np.array([(start, end) for _, start, end in windows])
        inside = (offsets[:, :, 1] > spans[:, :1]) & (offsets[:, :, 0] < spans[:, 1:])
        means = np.einsum("wp,wph->wh", inside, states.float().numpy())
        # A few dimensions are huge for every word, and would drown the others.
        typical = np.median(np.abs(means), axis=1, keepdims=True)
        means = means.clip(-5 * typical, 5 * typical)
        vectors: Floats = _LENGTH * means / (np.linalg.norm(means, axis=1, keepdims=True) + 1e-9)
        return vectors


@contextmanager
def _quiet_loading() -> Iterator[None]:
    """Hide the loading bar and the report of unused weights, but not a download's bar."""
    from huggingface_hub.utils.tqdm import enable_progress_bars
    from transformers.utils import logging

    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()
    if shown := logging.is_progress_bar_enabled():
        logging.disable_progress_bar()
        enable_progress_bars()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if shown:
            logging.enable_progress_bar()


@cache
def load_encoder(name: str) -> Encoder:
    return Encoder(name)
