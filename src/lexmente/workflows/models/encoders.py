"""Make a tuned model's encoder ready before any work starts, downloading it only with consent."""

from collections.abc import Callable
from pathlib import Path

from lexmente.domain.errors import InputError
from lexmente.learning import encoder_files
from lexmente.learning.encoder import load_encoder
from lexmente.learning.encoder_files import DOWNLOAD_VARIABLE, FOLDER_VARIABLE
from lexmente.learning.model import Model

Consent = Callable[[str], bool]
"""Given a question that says what would be downloaded and where to, it says whether to do so."""


def granted(question: str) -> bool:
    return True


def prepare_encoder(model: Model, consent: Consent | None, *, force: bool = False) -> Path | None:
    """Load and check the encoder that `model` was tuned from, and return its folder.

    Forked workers then share the loaded copy. `force` downloads it again, unless the user has
    named a folder. A model that has no tuning needs nothing, and gives None.
    """
    if not (model.tuning and (name := model.encoder)):
        return None
    encoder_files.require_extra()
    folder = encoder_files.named_folder(name) if force else encoder_files.local_folder(name)
    if folder is None and (public := encoder_files.public_encoders().get(name)):
        task = model.about["task"]
        need = f"accurate model of {task} needs the encoder {public}"
        question = f"The {need}. Download it from Hugging Face to {encoder_files.cache_folder()}?"
        if not (encoder_files.download_allowed() or (consent and consent(question))):
            raise InputError(
                f"the {need}, which is not on this machine. Download it with `lexmente models "
                f"fetch --task {task}` (in Python, `lex.fetch_encoder({task!r})`), allow that with "
                f"--download or {DOWNLOAD_VARIABLE}=1, or name a copy with --encoder-folder or "
                f"{FOLDER_VARIABLE}"
            )
        folder = public.fetch(force=force)
    load_encoder(name, model.tuning)
    return folder
