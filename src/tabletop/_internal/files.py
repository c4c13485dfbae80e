"""Reading files as people save them, and writing them so that nothing is lost."""

import codecs
import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeAlias

from tabletop._internal.text import find, quote
from tabletop.errors import FileError

StrPath: TypeAlias = str | os.PathLike[str]

MAX_DATA_BYTES = 1_000_000
MAX_SAVE_BYTES = 10_000_000

_LOCK_SECONDS = 3.0


def read_text(path: StrPath, limit: int = MAX_DATA_BYTES) -> str:
    """A file in UTF-8, UTF-16 or Windows-1252, with any line endings."""
    try:
        with Path(path).open("rb") as file:
            raw = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise FileError(f"Cannot read {path}: {_cause(error)}.") from error
    return decoded(raw, path, limit)


def decoded(raw: bytes, path: StrPath, limit: int) -> str:
    """As `read_text`, from a file's bytes. Here and in `parse_data`, `path` is only for errors."""
    if len(raw) > limit:
        raise FileError(f"{path} is too large: the limit is {limit:,} bytes.")
    for encoding in _encodings(raw):
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    raise FileError(f"{path} is not a text file.")


def _encodings(raw: bytes) -> tuple[str, ...]:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ("utf-16",)
    if b"\0" in raw[:2]:
        return ("utf-16-be" if raw[0] == 0 else "utf-16-le",)
    return "utf-8", "cp1252"


def read_data(path: StrPath, limit: int = MAX_DATA_BYTES) -> dict[str, Any]:
    """The data in a TOML or JSON file of at most `limit` bytes. Raises FileError."""
    return parse_data(read_text(path, limit), path, limit)


def parse_data(text: str, path: StrPath, limit: int = MAX_DATA_BYTES) -> dict[str, Any]:
    import tomllib

    if len(text) > limit:
        raise FileError(f"{path} is too large: the limit is {limit:,} bytes.")
    text = text.lstrip("\ufeff")
    if not text.strip():
        raise FileError(f"{path} is empty.")
    is_json = text.lstrip().startswith("{") or Path(path).suffix.lower() == ".json"
    if re.search(r"\b0[xob][\da-fA-F_]{1000}", text):  # Python could not even print it.
        raise FileError(f"{path} has a number of over 1,000 digits.")
    try:
        data = parse_json(text) if is_json else tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else str(error)
        if found := re.search(r"line (\d+)", cause):
            cause += ": " + quote(text.split("\n")[int(found[1]) - 1])
        raise FileError(f"{path} is not valid {'JSON' if is_json else 'TOML'}: {cause}") from error
    if not isinstance(data, dict):
        raise FileError(f"{path} must hold a JSON object, not {quote(data)}.")
    return data


def follow(data: dict[str, Any], field: str, path: Path, read: Callable[[Path], object]) -> None:
    """If a field of the file at `path` names another beside it, put in what that one holds."""
    if (key := find(field, data)) and isinstance(data[key], str):
        lines = data[key].strip().splitlines()
        if len(lines) == 1:
            data[key] = read(path.parent / lines[0])


def is_a_save(data: dict[str, Any]) -> bool:
    return "game" in data and "state" in data


def parse_json(text: str) -> Any:
    """As `json.loads`, but a key that comes twice is refused instead of half dropped."""
    import json

    return json.loads(text, object_pairs_hook=_once_each)


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            raise ValueError(f"the key {quote(key)} comes twice")
        data[key] = value
    return data


def check_target(path: StrPath, suffixes: tuple[str, ...]) -> None:
    """Raise now what would keep a picture from being written there later."""
    if Path(path).suffix.lower() not in suffixes:
        raise FileError(f"Cannot draw {path}: its name must end in {', '.join(suffixes)}.")
    if not os.path.isdir(Path(path).parent):  # noqa: PTH112  Path's own raises on a bad name.
        raise FileError(f"Cannot write {path}: there is no such folder.")


def write_data(path: StrPath, data: dict[str, Any]) -> None:
    import json

    import tomli_w

    is_json = Path(path).suffix.lower() == ".json"
    try:
        text = json.dumps(data, indent=2) + "\n" if is_json else tomli_w.dumps(data)
    except TypeError as error:
        advice = "" if is_json else " TOML has no way to say `none`: use a name that ends in .json."
        raise FileError(f"Cannot write {path}: {error}.{advice}") from None
    write_text(path, text)


def write_text(path: StrPath, text: str) -> None:
    """Replace a file in one move, so that a failure leaves the old one whole."""
    try:
        raw = text.encode()
    except UnicodeEncodeError as error:
        near = text[max(0, error.start - 20) : error.end].rpartition("\n")[2]
        raise FileError(f"Cannot write {path}: {quote(near)} is not valid Unicode.") from error
    try:
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            raise FileError(f"Cannot write {path}: it is not an ordinary file.")
        draft = target.with_name(f".{os.urandom(6).hex()}.tmp")
        try:
            with draft.open("xb") as file:
                file.write(raw)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, ValueError) as error:
        raise FileError(f"Cannot write {path}: {_cause(error)}.") from error


@contextmanager
def folder_locked(path: StrPath) -> Iterator[None]:
    """Take turns with other processes in this file's folder, where the system has such locks."""
    with ExitStack() as held:
        with suppress(ImportError, OSError, ValueError):
            import fcntl

            folder = os.open(Path(os.path.realpath(path)).parent, os.O_RDONLY)
            held.callback(os.close, folder)
            deadline = time.monotonic() + _LOCK_SECONDS  # The holder may have been suspended.
            while time.monotonic() < deadline:
                with suppress(BlockingIOError):
                    fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    break
                time.sleep(0.005)
        yield


def _cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
