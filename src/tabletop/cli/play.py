"""The commands `play`, `resume` and `replay`."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from tabletop._internal.files import check_target
from tabletop.cli import signals
from tabletop.cli.autosave import Autosave, command_for
from tabletop.cli.keyboard import Keyboard
from tabletop.cli.options import (
    AsJson,
    BotNames,
    GameName,
    Seed,
    Settings,
    SetupFile,
    StepLimit,
    VariantFiles,
    open_game,
    values_by_path,
)
from tabletop.cli.own_dice import with_own_dice
from tabletop.cli.players import Players
from tabletop.cli.screen import Screen, notify, print_json
from tabletop.cli.session import Quit, Session
from tabletop.dice import Scripted, Seeded
from tabletop.engine import saves
from tabletop.engine.bots import STEP_LIMIT
from tabletop.engine.history import Played
from tabletop.engine.match import Match
from tabletop.engine.registry import load_game
from tabletop.engine.saves import AnyMatch
from tabletop.engine.variants import Variant, load_variants
from tabletop.errors import InvalidValue, SaveError

SaveTo = Annotated[Path | None, Option("--save", metavar="FILE", help="Keep the game saved here.")]
OwnDice = Annotated[bool, Option("--own-dice", help="Roll real dice, and type in the faces.")]
NewSetup = Annotated[
    bool, Option("--new", help="First make a party, or other setup, by questions.")
]
SaveFile = Annotated[Path, Argument(metavar="FILE", help="A save.")]
GameFile = Annotated[
    str | None, Option("--game", metavar="FILE", help="The game, if it comes from file.py:NAME.")
]


def _fit_for_a_picture(path: Path | None) -> Path | None:
    """Checked before play, so that no game is wasted and no save is drawn over."""
    if path:
        check_target(path, (".svg",))
    return path


SvgFile = Annotated[
    Path | None,
    Option("--svg", metavar="FILE", callback=_fit_for_a_picture, help="Draw the last position."),
]


def play(
    name: GameName,
    bot: BotNames = None,
    save: SaveTo = None,
    own_dice: OwnDice = False,
    seed: Seed = None,
    setup: SetupFile = None,
    new: NewSetup = False,
    variant: VariantFiles = None,
    settings: Settings = None,
    limit: StepLimit = STEP_LIMIT,
    svg: SvgFile = None,
    as_json: AsJson = False,
) -> None:
    """Play at the prompt, or let bots play some seats or all."""
    game, given = open_game(name, variant, settings, setup)
    checked = game.read_setup(given)
    if own_dice and seed is not None:
        raise InvalidValue("--own-dice leaves no dice for --seed to decide: give one of them.")
    if new:
        from tabletop.cli.new_setup import new_setup

        checked = new_setup(game, checked, Screen(stderr=as_json))
    # With real dice this opening only shows who has a seat.
    match, told = Match.begin(game, seed=seed, setup=checked), 0
    players = Players(match, bot)
    keyboard = _keyboard(players, own_dice, as_json)
    if own_dice:
        try:
            match, told = with_own_dice(
                lambda faces: Match.begin(game, dice=Scripted(faces), setup=checked),
                partial(_ask_before_the_start, keyboard.screen),
                keyboard,
            )
        except (Quit, EOFError, KeyboardInterrupt) as stop:
            with suppress(OSError):
                keyboard.put_down(wait=False)
            if isinstance(stop, KeyboardInterrupt):
                raise
            raise InvalidValue("The input ended before the game could start.") from None
    autosave = Autosave()
    if save:
        autosave.claim(save, match)
    keyboard.tell(match.events, told)
    _run(match, players, keyboard, autosave, own_dice, limit, svg, as_json)


def resume(
    file: SaveFile,
    bot: BotNames = None,
    save: SaveTo = None,
    own_dice: OwnDice = False,
    game: GameFile = None,
    variant: VariantFiles = None,
    settings: Settings = None,
    limit: StepLimit = STEP_LIMIT,
    svg: SvgFile = None,
    as_json: AsJson = False,
) -> None:
    """Go on with a saved game, saving to the same file unless --save names another."""
    autosave = Autosave(file)
    match = autosave.kept = _load(file, game, variant)
    if added := _settings_beyond(match, settings):
        match = match.amend(variant=added)
    players = Players(match, bot)
    own_dice = own_dice or isinstance(match.dice, Scripted)
    if save:
        autosave.claim(save, match)
    keyboard = _keyboard(players, own_dice, as_json)
    _run(match, players, keyboard, autosave, own_dice, limit, svg, as_json)


def replay(
    file: SaveFile,
    journal: Annotated[bool, Option("--journal", help="Only the journal.")] = False,
    game: GameFile = None,
    variant: VariantFiles = None,
    settings: Settings = None,
    svg: SvgFile = None,
    as_json: AsJson = False,
) -> None:
    """Tell a saved game again from its start."""
    match, screen = _load(file, game, variant), Screen(quiet=as_json)
    if added := _settings_beyond(match, settings):
        raise SaveError(f"{file} was not played with {added[0].name}.")
    if journal:
        screen.tell(match.journal())
    else:
        for past in match.replay():
            if past.history and isinstance(entry := past.history[-1], Played):
                screen.say(f"> {entry.action}", "bold")
            screen.tell(past.events)
    watcher = Keyboard(screen, ())
    _conclude(match, watcher, as_json, None)
    _draw(match, watcher, svg)


def _ask_before_the_start(screen: Screen, question: str) -> str:
    if (text := screen.ask(question)).lower() == "quit":
        raise Quit
    return text


def _keyboard(players: Players, own_dice: bool, as_json: bool) -> Keyboard:
    is_quiet = as_json and not players.people and not own_dice
    return Keyboard(Screen(stderr=as_json, quiet=is_quiet), players.people)


def _load(file: Path, game: str | None, variant: list[str] | None) -> AnyMatch:
    supplied = load_variants(variant)
    match = saves.load(file, game=load_game(game) if game else None, variant=supplied)
    in_force = match.game.variants
    for each in supplied:
        if not any(v.name == each.name or (v.tuning and v.origin == each.origin) for v in in_force):
            raise SaveError(f"{file} was not played with the variant {each.name!r}.")
    return match


def _settings_beyond(match: AnyMatch, settings: list[str] | None) -> tuple[Variant, ...]:
    """The changes of rules that the save does not have. Its other values are fixed."""
    if not settings:
        return ()
    from tabletop.engine.paths import part_of, with_values

    game, setup = match.game, match.opening.setup
    for path, value in values_by_path(settings).items():
        changed, given = with_values(game, setup, {path: value})
        if part_of(path, game)[0] == "rules":
            game = game if changed.rules == game.rules else changed
        elif changed.variants != game.variants or changed.read_setup(given) != setup:
            raise SaveError(f"{path}: The game began with another value, which its save keeps.")
    return game.variants[len(match.game.variants) :]


def _run(
    match: AnyMatch,
    players: Players,
    keyboard: Keyboard,
    autosave: Autosave,
    own_dice: bool,
    limit: int,
    svg: Path | None,
    as_json: bool,
) -> None:
    session = Session(match, players, keyboard, autosave, own_dice)
    interrupted = False
    try:
        try:
            session.run(limit)
        finally:
            signals.hold()
    except (Quit, EOFError, KeyboardInterrupt) as stop:
        interrupted = isinstance(stop, KeyboardInterrupt)
        with suppress(OSError):  # The terminal may be gone.
            keyboard.put_down(wait=False)
            keyboard.screen.say()
        _leave(session.match, players, autosave)
        if as_json:
            print_json(_summary(session.match, autosave.path))
    except BaseException as error:
        with suppress(OSError):
            keyboard.screen.flush()
        # `play --bot B | head` asks for no save.
        if autosave.path or players.people or not isinstance(error, BrokenPipeError):
            try:
                _leave(session.match, players, autosave)
            except SaveError as failure:
                notify(str(failure), "red")
        raise
    else:
        if (usual := autosave.path) and autosave.secure(session.match) != usual:
            notify(f"Saved to {autosave.path}.")
        _conclude(session.match, keyboard, as_json, autosave.path)
    _draw(session.match, keyboard, svg)
    if interrupted:
        raise Exit(signals.INTERRUPTED)


def _draw(match: AnyMatch, keyboard: Keyboard, path: Path | None) -> None:
    if path:
        match.game.svg(keyboard.state(match)).save(path)


def _leave(match: AnyMatch, players: Players, autosave: Autosave) -> None:
    if match.history or autosave.path:
        command = command_for("resume", autosave.secure(match), match, *players.options)
        notify(f"Saved. To go on: {command}")


def _conclude(match: AnyMatch, keyboard: Keyboard, as_json: bool, path: Path | None) -> None:
    summary, screen = _summary(match, path), keyboard.screen
    seed = "" if summary["seed"] is None else f", seed {summary['seed']}"
    view = match.game.view(keyboard.state(match))
    if keyboard.people:
        screen.show(view)
    screen.say()
    screen.say(f"{match.outcome or 'unfinished'} ({summary['decisions']} decisions{seed})", "bold")
    for line in _results(match):
        screen.say(line)
    if not keyboard.people:
        screen.show(view)
    if as_json:
        print_json(summary)


def _results(match: AnyMatch) -> Iterator[str]:
    """What the outcome's name does not tell, where seats play against each other."""
    game, outcome = match.game, match.outcome
    if outcome and game.ruleset.scores:
        yield f"Scores: {', '.join(f'{s} {n:g}' for s, n in game.scores(match.state).items())}."
    if outcome and 0 < len(outcome.winners) < len(game.seats(match.state)):
        yield f"Won by {', '.join(outcome.winners)}."


def _summary(match: AnyMatch, path: Path | None) -> dict[str, object]:
    dice = match.opening.dice
    return {
        "game": match.game.name,
        "outcome": match.outcome.name if match.outcome else "unfinished",
        "winners": match.outcome.winners if match.outcome else (),
        "scores": match.game.scores(match.state)
        if match.outcome and match.game.ruleset.scores
        else None,
        "decisions": sum(isinstance(entry, Played) for entry in match.history),
        "seed": dice.seed if isinstance(dice, Seeded) else None,
        "save": path and str(path),
    }
