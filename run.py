"""Sets up a virtual environment in .venv (or in $VENV), and runs something in it.

python3 run.py test [PYTEST ARGUMENTS]
python3 run.py play miru      # or any other `tabletop` command

An extra is installed when a command first needs it, so that a first game starts soon.
"""

import importlib.machinery
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PROJECT = ROOT / "pyproject.toml"
VENV = Path(os.environ.get("VENV") or ROOT / ".venv").absolute()
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def create():
    import venv

    try:
        venv.create(VENV, with_pip=True)
    except BaseException as error:
        if PYTHON.exists():
            PYTHON.unlink()  # Or the next run would take the environment for a whole one.
        if isinstance(error, OSError | subprocess.CalledProcessError):
            sys.exit(f"Cannot make a virtual environment in {VENV}: {error}")
        raise


def is_installed(extra):
    """Whether that was done, and pyproject.toml has not changed since."""
    return stamp(extra).exists() and stamp(extra).stat().st_mtime >= PROJECT.stat().st_mtime


def stamp(extra):
    return VENV / (f"installed[{extra}]" if extra else "installed")


def install(extra):
    """Install the checkout with an extra, or with "" for none. Says whether that worked."""
    what = f"Adding the extra `{extra}` to" if extra and PYTHON.exists() else "Setting up"
    print(f"{what} {VENV} ...", file=sys.stderr, flush=True)
    if not PYTHON.exists():
        create()
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    pip += ["--editable", f"{ROOT}[{extra}]" if extra else ROOT]
    if subprocess.run(pip, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
        print("The installation failed.", file=sys.stderr)
        return False
    stamp(extra).touch()
    return True


class Extras:
    """The last of the import system's finders: it installs the extra that has a missing module."""

    def __init__(self):
        self.tried = set()

    def add(self, extra):
        if extra in self.tried:
            return False
        self.tried.add(extra)
        worked = install(extra)
        importlib.invalidate_caches()
        return worked

    def find_spec(self, name, path=None, target=None):
        extra = path is None and not is_from_a_dependency(sys._getframe(1)) and extra_with(name)
        if extra and self.add(extra):
            return importlib.machinery.PathFinder.find_spec(name)
        return None


def is_from_a_dependency(frame):
    """Those try modules that they can do without, as Pillow does defusedxml."""
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("importlib"):
        frame = frame.f_back
    return Path(frame.f_code.co_filename).resolve().is_relative_to(VENV.resolve())


def extra_with(module):
    import tomllib

    extras = tomllib.loads(PROJECT.read_text("utf-8"))["project"]["optional-dependencies"]
    for extra, requirements in extras.items():
        packages = [re.match(r"[\w-]+", each)[0].lower().replace("-", "_") for each in requirements]
        if module.lower() in packages and extra not in ("all", "dev"):
            return extra
    return None


def command():
    """The `tabletop` command, run by the environment's own Python."""
    from tabletop import MissingExtra
    from tabletop.cli import main

    extras = Extras()
    sys.meta_path.append(extras)
    while True:
        try:
            return main()
        except SystemExit as stop:
            # The finder misses what a worker process needs, and a module unlike its package's name.
            if not (isinstance(stop.__cause__, MissingExtra) and extras.add(stop.__cause__.extra)):
                raise


def run(extra, *arguments):
    try:
        if not is_installed(extra) and not install(extra):
            sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
    if os.name != "nt":
        os.execv(PYTHON, [PYTHON, *arguments])  # So that signals reach the command itself.
    process = subprocess.Popen([PYTHON, *arguments])
    while process.returncode is None:
        try:
            process.wait()
        except KeyboardInterrupt:
            continue  # The child has had the Ctrl-C too, and needs time to save.
    sys.exit(process.returncode)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("tabletop needs Python 3.11 or later.")
    if sys.argv[1:2] == ["test"]:
        os.chdir(ROOT)
        run("dev", "-m", "pytest", "-q", "-n", "auto", "--dist", "worksteal", *sys.argv[2:])
    inside = f"import runpy; runpy.run_path({str(ROOT / 'run.py')!r})['command']()"
    run("", "-c", inside, *sys.argv[1:])
