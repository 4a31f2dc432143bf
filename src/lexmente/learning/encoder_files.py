"""Find the files of a public encoder on this machine, or fetch them from the Hugging Face hub."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from lexmente.domain.errors import InputError, MissingExtraError
from lexmente.formats.shipped import data_path, read_toml

# These are variables of the environment, so that worker processes inherit them.
FOLDER_VARIABLE = "LEXMENTE_ENCODER_FOLDER"
DOWNLOAD_VARIABLE = "LEXMENTE_DOWNLOAD"


@dataclass(frozen=True)
class PublicEncoder:
    """An encoder that we have tuned, as `lexicon/encoders.toml` describes it."""

    name: str
    revision: str
    fingerprint: str
    licence: str
    megabytes: int
    files: Sequence[str]

    def __str__(self) -> str:
        return f"{self.name} ({self.megabytes:,} MB, {self.licence} licence)"

    def cached(self) -> Path | None:
        """Its folder in the hub's cache, if every file is there. This uses no network."""
        from huggingface_hub import try_to_load_from_cache

        found = [try_to_load_from_cache(self.name, f, revision=self.revision) for f in self.files]
        paths = [Path(path) for path in found if isinstance(path, str)]
        return paths[0].parent if len(paths) == len(self.files) else None

    def fetch(self, *, force: bool = False) -> Path:
        """Download the files that the cache lacks, or with `force` all. The hub shows progress."""
        from huggingface_hub import hf_hub_download

        try:
            paths = [
                hf_hub_download(self.name, file, revision=self.revision, force_download=force)
                for file in self.files
            ]
        except Exception as error:  # its kind depends on the hub's version and HTTP library
            raise InputError(
                f"cannot download {self.name}: {first_line(error)}; check the network and the disk "
                f"and try again, or name a copy with --encoder-folder or {FOLDER_VARIABLE}"
            ) from None
        return Path(paths[0]).parent


@cache
def public_encoders() -> dict[str, PublicEncoder]:
    described = read_toml(data_path("lexicon", "encoders.toml"))
    return {name: PublicEncoder(name, **facts) for name, facts in described.items()}


def named_folder(name: str) -> Path | None:
    """The user's own copy of an encoder: the folder that they named, or its subfolder for it."""
    if not (named := os.environ.get(FOLDER_VARIABLE)):
        return None
    root = Path(named).expanduser().resolve()
    short_name = name.rpartition("/")[2]
    for folder in (root / short_name, root):
        if (folder / "config.json").is_file():
            return folder
    raise InputError(
        f"{named}: has no config.json, nor a folder {short_name} with one; name a folder that "
        f"holds {name}, with --encoder-folder or {FOLDER_VARIABLE}"
    )


def local_folder(name: str) -> Path | None:
    """Where one of our encoders is read from: the user's own copy, or else the hub's cache."""
    public = public_encoders().get(name)
    return named_folder(name) or (public.cached() if public else None)


def cache_folder() -> Path:
    from huggingface_hub.constants import HF_HUB_CACHE

    return Path(HF_HUB_CACHE)


def download_allowed() -> bool:
    return os.environ.get(DOWNLOAD_VARIABLE, "").lower() in ("1", "true", "yes")


def require_extra() -> None:
    """Fail if the `encoder` extra is missing, without the seconds that importing it takes."""
    if not all(map(find_spec, ("huggingface_hub", "torch", "transformers"))):
        raise missing_extra()


def missing_extra() -> MissingExtraError:
    return MissingExtraError("The accurate model, like the encoder recipe,", "encoder")


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
