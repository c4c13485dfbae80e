"""Every code block in the README and the manual is run, loaded or compared.

A block is a file if the text before it ends with that file's name and a colon. It must equal any
such file in docs/examples, and is otherwise written beside them for the page's commands.
"""

import difflib
import importlib
import inspect
import io
import re
import shlex
import shutil
import sys
import tomllib
from contextlib import redirect_stdout
from importlib.metadata import EntryPoint
from pathlib import Path
from typing import NamedTuple

import pytest
from markdown_it import MarkdownIt

import tabletop
from tests.web.servers import serving


def is_source(path):
    return "__pycache__" not in path.parts


ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
EXAMPLES = {path.name: path for path in (DOCS / "examples").rglob("*.*") if is_source(path)}
MANUAL = sorted(DOCS.glob("*.md"))
REFERENCE = sorted((DOCS / "reference").glob("*.md"))
PAGES = [ROOT / "README.md", *MANUAL, *REFERENCE]
RUN_BY_CI = ["python3 run.py test", 'pip install ".[all]"']


class Block(NamedTuple):
    kind: str
    text: str
    line: int
    file: str | None


def blocks(page):
    prose = ""
    for token in MarkdownIt().parse(page.read_text("utf-8")):
        if token.type in ("fence", "code_block"):
            named = re.search(r"(?:`|\(examples/(?:\w+/)?)(\w+\.\w+)[`)]:$", prose)
            yield Block(token.info, token.content, token.map[0] + 1, named and named[1])
            prose = ""
        elif token.type == "inline":
            prose = token.content


def arguments(command):
    """What a command line gives to `tabletop`, or None if .ci/run runs it."""
    words = shlex.split(command, comments=True)
    if words in map(shlex.split, RUN_BY_CI):
        return None
    if words[:2] == ["python3", "run.py"]:
        return words[2:]
    assert words[0] == "tabletop", f"Nothing runs this command: {command}"
    return words[1:]


class Reader:
    """Follows a page from top to bottom, in the current folder."""

    def __init__(self, page, cli):
        self.page, self.cli = page, cli
        self.names = {"__name__": "__main__"}
        self.setups = set()

    def follow(self):
        found = list(blocks(self.page))
        for block in found:
            if block.file and block.file not in EXAMPLES:
                Path(block.file).write_text(block.text, "utf-8")
        kinds = {kind: getattr(self, kind) for kind in ("python", "sh", "console", "toml", "text")}
        for block in found:
            assert block.kind in kinds, f"Line {block.line}: nothing checks a {block.kind!r} block."
            kinds[block.kind](block)
        for block in found:
            is_setup = block.kind == "toml" and not {"rules", "project"} & {
                *tomllib.loads(block.text)
            }
            if is_setup or (block.kind == "text" and block.file not in EXAMPLES):
                assert block.file in self.setups, f"Line {block.line}: no command loads this setup."

    def python(self, block):
        with redirect_stdout(io.StringIO()):  # Or it would count as the next command's output.
            exec(compile("\n" * block.line + block.text, self.page, "exec"), self.names)

    def run(self, words):
        if "--setup" in words[:-1]:
            self.setups.add(words[words.index("--setup") + 1])
        return self.cli(*words)

    def sh(self, block):
        for words in filter(None, map(arguments, block.text.splitlines())):
            if words[0] == "serve":
                with serving(Path.cwd(), *words[1:]) as server:
                    assert server("games")["games"]
                continue
            result = self.run(words)
            assert result.status == 0, f"{shlex.join(words)}\n{result.err}"

    def console(self, block):
        """Each command must print what follows it."""
        before, *sessions = re.split(r"^\$ ", block.text, flags=re.M)
        assert before == ""
        for session in sessions:
            command, *shown = session.splitlines()
            result = self.run(arguments(command))
            assert [line.rstrip() for line in (result.out + result.err).splitlines()] == shown

    def toml(self, block):
        data = tomllib.loads(block.text)
        if "project" in data:
            self.entry_points(data["project"]["entry-points"])
        elif "rules" in data and "game" in data:
            Path("block.toml").write_text(block.text, "utf-8")
            book = tabletop.load_game(data["game"])
            assert book.with_variant("block.toml").rules != book.rules
        elif "rules" in data:
            refused = f"--variant {block.file}\n{block.file}: "
            assert refused in self.page.read_text("utf-8"), "A variant must name its game."

    def text(self, block):
        """A map is checked by the command that loads it, and anything else against its file."""
        assert block.file, f"Line {block.line}: a text block must be a file."

    def entry_points(self, groups):
        ours = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
        assert groups.keys() == ours["entry-points"].keys()
        shutil.copytree(DOCS / "examples", "installed/my_package")
        with pytest.MonkeyPatch.context() as patch:
            patch.syspath_prepend(Path("installed").resolve())
            for group, games in groups.items():
                for name, target in games.items():
                    assert tabletop.Game(EntryPoint(name, target, group).load()).name == name
        for module in [name for name in sys.modules if name.startswith("my_package")]:
            del sys.modules[module]


def shortened(text):
    """The page with two games in each study of a whole game, and with shorter checks."""
    text = re.sub(r"( -n |games=|\.py\"\), )[12]0\b", r"\g<1>2", text)
    return re.sub(r"(decisions[ =][12])000\b", r"\g<1>00", text)


def readings():
    for page in filter(lambda page: any(blocks(page)), PAGES):
        text = page.read_text("utf-8")
        yield pytest.param(page, shortened, id=page.name)
        if shortened(text) != text:
            yield pytest.param(page, str, id=f"{page.name} in full", marks=pytest.mark.slow)


@pytest.mark.parametrize(("page", "edit"), list(readings()))
def test_every_block_on_a_page_works(page, edit, cli, examples, tmp_path, write):
    page = write(page.name, edit(page.read_text("utf-8")))
    shutil.copytree(examples, tmp_path, dirs_exist_ok=True)
    shutil.copytree(examples, tmp_path / "docs" / "examples")  # The README starts from the root.
    Reader(page, cli).follow()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("```ruby\nputs 1\n```", "nothing checks a 'ruby' block"),
        ("    indented\n", "nothing checks a '' block"),
        ("```sh\npip install tabletop\n```", "Nothing runs this command"),
        ("```sh\ntabletop play chess\n```", "play chess"),
        ("```console\n$ tabletop roll 1d1\n7\n```", "'7'"),
        ("```toml\nhexes = 2\n```", "no command loads this setup"),
        ("```toml\n[rules]\nhp = 2\n```", "must name its game"),
        ("```text\nTTT\n```", "must be a file"),
        ("Draw `a.txt`:\n\n```text\nTTT\n```", "no command loads this setup"),
    ],
)
def test_a_wrong_or_unchecked_block_fails(text, cause, cli, write):
    with pytest.raises(AssertionError, match=cause):
        Reader(write("page.md", text), cli).follow()


def test_ci_runs_the_commands_that_are_not_run_here():
    assert set(RUN_BY_CI) <= set((ROOT / ".ci" / "run").read_text("utf-8").splitlines())


def test_a_block_that_shows_an_example_is_equal_to_it():
    files = {name: path.read_text("utf-8") for name, path in EXAMPLES.items()}
    for block in (block for page in PAGES for block in blocks(page)):
        for name, text in files.items():
            alike = difflib.SequenceMatcher(None, block.text.splitlines(), text.splitlines())
            if block.file == name or alike.ratio() > 0.6:
                assert block.text == text, name


def links(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
    return {page.parent / link for link in re.findall(r"\]\((?!http)([^)#]+)", prose)}


def test_links_lead_somewhere():
    assert [link for page in PAGES for link in links(page) if not link.exists()] == []


def test_every_example_is_linked():
    assert set(EXAMPLES.values()) - {link for page in MANUAL for link in links(page)} == set()


def test_the_readme_lists_every_page():
    assert {*MANUAL, DOCS / "reference" / "index.md"} - links(ROOT / "README.md") == set()


def test_the_reference_has_each_public_module_once():
    public = {"tabletop"}
    for path in (ROOT / "src" / "tabletop").iterdir():
        if not path.name.startswith("_") and (path.is_dir() or path.suffix == ".py"):
            public |= set(public_modules(f"tabletop.{path.stem}"))
    shown = [
        m for page in REFERENCE for m in re.findall(r"^::: (.+)", page.read_text("utf-8"), re.M)
    ]
    assert sorted(shown) == sorted(public)


def public_modules(name):
    module = importlib.import_module(name)
    if hasattr(module, "__all__"):
        yield name
        for each in module.__all__:
            if inspect.ismodule(getattr(module, each)):
                yield f"{name}.{each}"
                if hasattr(getattr(module, each), "__path__"):
                    yield from public_modules(f"{name}.{each}")
