"""Vectors for a marked word in its sentence, from a Hugging Face encoder that we may have tuned."""

import hashlib
import json
import os
import threading
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from multiprocessing import parent_process
from pathlib import Path
from typing import Any

import numpy as np

from lexmente.domain.errors import InputError
from lexmente.domain.progress import Progress, quietly
from lexmente.learning import encoder_files
from lexmente.learning.model import Floats
from lexmente.learning.tuning import Tuning

DEFAULT_ENCODER = "FacebookAI/xlm-roberta-base"
_CONTEXT = 70  # characters kept on each side of the word
_BATCH = 32
_DEPTH = 2 / 3  # middle layers know more grammar than the last, and the rest need not run
_LENGTH = 8.0  # of a vector; it sets how much the vector counts beside the cues
# A fingerprint covers these settings, and how the tokenizer treats case, accents and Chinese.
_SETTINGS = ("model_type", "num_attention_heads", "hidden_act", "layer_norm_eps")
_PROBE = "Não É fácil, disse o João. 他已经走了"


class Encoder:
    def __init__(self, name: str, depth: int = 0) -> None:
        """`name` is a model on the Hugging Face hub, or a folder. `depth` counts layers."""
        os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")  # or it warns at each fork
        try:
            import torch
            from transformers import AutoModel, AutoTokenizer
        except ImportError:
            raise encoder_files.missing_extra() from None
        _one_thread_in_a_worker(torch)
        try:
            with _quiet_loading():
                self._tokenizer = AutoTokenizer.from_pretrained(name)
                network, loaded = AutoModel.from_pretrained(
                    name, use_safetensors=True, output_loading_info=True
                )
        except Exception as error:  # each library raises its own kind for a damaged file
            cause = encoder_files.first_line(error)
            raise InputError(
                f"cannot load the encoder {name!r}: {cause}; check its name and its files"
            ) from None
        if missing := [key for key in loaded["missing_keys"] if "pooler." not in key]:
            raise InputError(f"the encoder {name!r} lacks the weights {min(missing)}; name another")
        self.network, self._torch = network.eval().requires_grad_(False), torch
        self._lock = threading.Lock()  # a tokenizer serves one thread at a time
        try:
            whole = self.network.config.num_hidden_layers
            self._layer = depth or round(whole * _DEPTH)
            stack = getattr(self.network, "encoder", None)
            if hasattr(stack, "layer"):
                stack.layer = stack.layer[: self._layer]  # type: ignore[union-attr]
            self.vectors([("sim", 0, 3)])
        except (AttributeError, LookupError, TypeError, ValueError):
            raise InputError(
                f"{name!r} is not a text encoder of BERT's kind; name one, as {DEFAULT_ENCODER}"
            ) from None

    def fingerprint(self) -> str:
        """Stands for the tokenizer, the settings and every weight that runs, as they are now.

        It tells one encoder from another, and from a damaged copy; it does not resist forgery.
        """
        settings = [getattr(self.network.config, name, None) for name in _SETTINGS]
        pieces = self._tokenizer.convert_ids_to_tokens(list(range(len(self._tokenizer))))
        weights = [
            (name, zlib.crc32(weight.contiguous().view(self._torch.uint8).numpy()))
            for name, weight in sorted(self.network.named_parameters())
            if "pooler." not in name  # it never runs, and may have been filled at random
        ]
        described = settings, pieces, self._tokenizer(_PROBE)["input_ids"], weights
        return hashlib.sha256(json.dumps(described).encode()).hexdigest()[:16]

    def tune(self, tuning: Tuning) -> None:
        for weight, change in tuning.changes():
            self.network.get_parameter(weight).add_(self._torch.from_numpy(change))

    def vectors(
        self, words: Sequence[tuple[str, int, int]], progress: Progress = quietly
    ) -> Floats:
        """One row for each (sentence, start, end): the mean over the word's pieces."""
        _one_thread_in_a_worker(self._torch)
        order = sorted(range(len(words)), key=lambda place: len(_window(*words[place])[0]))
        found = np.zeros((len(words), self.network.config.hidden_size), np.float32)
        progress("Encoding", 0, len(order))
        for first in range(0, len(order), _BATCH):
            places = order[first : first + _BATCH]
            with self._lock, self._torch.inference_mode():
                pieces, own = self.pieces([words[place] for place in places])
                states = self.network(**pieces, output_hidden_states=True).hidden_states
                found[places] = pooled(states[self._layer], own).numpy()
            progress("Encoding", first + len(places), len(order))
        return found

    def pieces(self, words: Sequence[tuple[str, int, int]]) -> tuple[Any, Any]:
        """The network's input for the text around each word, and which pieces are the word's."""
        windows = [_window(*word) for word in words]
        pieces = self._tokenizer(
            [text for text, _, _ in windows],
            padding=True,
            truncation=True,
            return_offsets_mapping=True,
            return_tensors="pt",
        )
        offsets = pieces.pop("offset_mapping")
        spans = self._torch.tensor([(start, end) for _, start, end in windows])
        return pieces, (offsets[:, :, 1] > spans[:, :1]) & (offsets[:, :, 0] < spans[:, 1:])


def pooled(states: Any, own: Any) -> Any:
    """A vector of a fixed length for each text, from the states of its word's `own` pieces."""
    sums = (states.float() * own[:, :, None]).sum(dim=1)
    # A few dimensions are huge for every word, and would drown the others.
    typical = sums.detach().abs().quantile(0.5, dim=1, keepdim=True)
    sums = sums.clamp(-5 * typical, 5 * typical)
    return _LENGTH * sums / (sums.norm(dim=1, keepdim=True) + 1e-9)


def _window(sentence: str, start: int, end: int) -> tuple[str, int, int]:
    left = max(0, start - _CONTEXT)
    return sentence[left : end + _CONTEXT], start - left, end - left


def _one_thread_in_a_worker(torch: Any) -> None:
    """Workers have a core each, and a forked one would wait for ever on its parent's threads."""
    if parent_process():
        torch.set_num_threads(1)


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


def load_encoder(name: str, tuning: Tuning | None = None) -> Encoder:
    """An encoder that the user chose is downloaded if need be. A tuned one never is, here."""
    encoder_files.require_extra()
    public = encoder_files.public_encoders().get(name)
    if not (tuning or public):
        return _users_choice(name)
    if folder := encoder_files.local_folder(name):
        return _checked(name, folder, tuning)
    if public and not tuning:
        return _checked(name, public.fetch(), None)
    raise InputError(
        f"the encoder {name} is not on this machine; run `lexmente models fetch` there, or "
        f"name a copy with {encoder_files.FOLDER_VARIABLE}"
    )


@lru_cache(maxsize=3)
def _users_choice(name: str) -> Encoder:
    return Encoder(name)


@lru_cache(maxsize=3)
def _checked(name: str, folder: Path, tuning: Tuning | None) -> Encoder:
    """A model's weights suit only the very encoder that it learned on, so any other is refused."""
    expected = (tuning or encoder_files.public_encoders()[name]).fingerprint
    try:
        encoder = Encoder(str(folder), tuning.depth if tuning else 0)
        if encoder.fingerprint() != expected:
            raise InputError(f"{folder}: its weights, settings or tokenizer are another encoder's")
    except InputError as error:
        remedy = "download it again with `lexmente models fetch --force`"
        if encoder_files.named_folder(name):
            remedy = "name a folder with an unchanged copy"
        raise InputError(f"{error}\nThis model needs {name}; {remedy}.") from None
    if tuning:
        encoder.tune(tuning)
    return encoder
