"""Keeping a match on disk, so that no way of stopping loses it."""

import os
import shlex
import shutil
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path

from tabletop._internal.files import MAX_SAVE_BYTES, folder_locked, write_text
from tabletop._internal.text import slug
from tabletop.cli.screen import notify
from tabletop.engine import saves
from tabletop.engine.saves import AnyMatch
from tabletop.errors import FileError, SaveError


class Autosave:
    """Saves to one file, for as long as nobody else writes to it."""

    def __init__(self, path: Path | None = None, label: str = "save") -> None:
        """Given the save that a game comes from, this must be made before that is read."""
        self.path = path
        self.kept: AnyMatch | None = None
        self._label = label
        self._ours = {_content(path)} if path else set()
        self._failure = ""

    def claim(self, path: Path, match: AnyMatch) -> None:
        """Save here from now on. A file that is in the way is first copied aside."""
        text = saves.dumps(match)
        with folder_locked(path):
            held = _content(path)
            if self.path is None or os.path.realpath(path) != os.path.realpath(self.path):
                if held != b"":
                    _copy_aside(path)
            elif held != b"" and held not in self._ours:
                taken, path = path, unused(path.parent, path.stem, path.suffix)
                notify(f"Something else has changed {taken}, so this game goes to {path}.")
            # An interruption may leave either the old text or the new in the file.
            self._ours.add(written := text.encode())
            try:
                write_text(path, text)
            except FileError as error:
                self._ours -= {written} - {held}
                raise SaveError(str(error)) from error
            self.path, self.kept, self._ours, self._failure = path, match, {written}, ""

    def update(self, match: AnyMatch) -> None:
        """Save if there is a file to save to. A failure is told once, and play goes on."""
        if self.path and not self._holds(match):
            try:
                self.claim(self.path, match)
            except SaveError as error:
                if str(error) != self._failure:
                    notify(str(error), "red")
                self._failure = str(error)

    def secure(self, match: AnyMatch) -> Path:
        """Save wherever that works: the usual file, a new one here, or a temporary one."""
        self.update(match)
        if self.path is None or self._failure:
            stem = slug(match.game.name).replace("/", "_") + f"-{self._label}"
            try:
                self.claim(unused(Path(), stem, ".json"), match)
            except SaveError as error:
                if not self._claim_temporary(f"{stem}.json", match):
                    raise SaveError(f"The game could not be saved anywhere. {error}") from error
        assert self.path
        return self.path

    def _holds(self, match: AnyMatch) -> bool:
        return bool(self.path and match is self.kept and _content(self.path) in self._ours)

    def _claim_temporary(self, name: str, match: AnyMatch) -> bool:
        with suppress(OSError):
            folder = Path(tempfile.mkdtemp())
            with suppress(SaveError):
                self.claim(folder / name, match)
                return True
            folder.rmdir()
        return False


def command_for(verb: str, path: Path, match: AnyMatch, *options: str) -> str:
    """The command that opens this save, with any code that it needs."""
    command = ["tabletop", verb, str(path)]
    if origin := match.game.ruleset.origin:
        command += ["--game", str(origin)]
    for variant in match.game.variants:
        if variant.has_code and variant.origin:
            command += ["--variant", str(variant.origin)]
    return shlex.join([*command, *options])


def _content(path: Path) -> bytes | None:
    """Empty if there is no ordinary file to lose, and None if there is one that cannot be read."""
    if not os.path.isfile(path):  # noqa: PTH113  Path's own method raises on a bad name.
        return b""
    try:
        with path.open("rb") as file:
            return file.read(MAX_SAVE_BYTES + 1)
    except OSError:
        return None


def _copy_aside(path: Path) -> None:
    backup = unused(path.parent, path.name, ".bak")
    try:
        shutil.copy(path, backup)
    except OSError as error:
        with suppress(OSError):
            backup.unlink()
        raise SaveError(f"{path} is in the way, and cannot be copied: {error}") from error
    notify(f"The old {path} is kept as {backup}.")


def unused(folder: Path, stem: str, suffix: str) -> Path:
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))
