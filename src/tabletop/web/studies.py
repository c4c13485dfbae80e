"""Checks and comparisons, each in a process of its own, so that none holds up play."""

import json
import os
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Any

import cloudpickle

from tabletop._internal.text import quote
from tabletop.engine.game import Game
from tabletop.errors import UnknownName
from tabletop.rpc.faults import OverLimit
from tabletop.rpc.messages import Data
from tabletop.web.store import new_token

MAX_RUNNING = 2
MAX_KEPT = 20


class _Study:
    def __init__(self, job: bytes) -> None:
        self.news: Data = {"state": "running", "done": 0, "total": 0}
        # With -P, no module in the server's folder can pass for one of the library's.
        command = [sys.executable, "-P", "-m", "tabletop.web.studying"]
        quiet = os.environ | {
            "PYTHONWARNINGS": "ignore"
        }  # A cancelled pool complains of its locks.
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=quiet
        )
        threading.Thread(target=self._follow, args=(job,), daemon=True).start()

    def _follow(self, job: bytes) -> None:
        with suppress(OSError, ValueError), self.process as process:
            assert process.stdin and process.stdout
            process.stdin.write(job)
            process.stdin.flush()
            for line in process.stdout:
                self._note(json.loads(line))
        self._note({"state": "failed", "text": "The study's process has died."})

    def _note(self, news: Data) -> None:
        if self.is_running:
            self.news = self.news | news

    @property
    def is_running(self) -> bool:
        return bool(self.news["state"] == "running")

    def cancel(self) -> None:
        self._note({"state": "cancelled"})
        self.process.kill()


class Studies:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._studies: dict[str, _Study] = {}

    def begin(self, kind: str, game: Game[Any, Any, Any]) -> str:
        """Its id cannot be guessed, since that alone opens its report."""
        job = cloudpickle.dumps((kind, game))
        with self._lock:
            ended = [id for id, study in self._studies.items() if not study.is_running]
            if len(self._studies) - len(ended) >= MAX_RUNNING:
                raise OverLimit(f"The limit is {MAX_RUNNING} studies at a time: cancel one first.")
            for id in ended[:-MAX_KEPT]:
                del self._studies[id]
            self._studies[id := new_token()] = _Study(job)
        return id

    def _find(self, id: str) -> _Study:
        if (study := self._studies.get(id)) is None:
            raise UnknownName(f"There is no study {quote(id)}. A restart forgets them all.")
        return study

    def progress(self, id: str) -> Data:
        return {key: value for key, value in self._find(id).news.items() if key != "html"}

    def report(self, id: str) -> str | None:
        study = self._studies.get(id)
        return study.news.get("html") if study else None

    def cancel(self, id: str) -> None:
        self._find(id).cancel()

    def close(self) -> None:
        for study in list(self._studies.values()):
            study.cancel()
