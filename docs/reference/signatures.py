"""A Griffe extension that shows public names as their user meets them, not as they are written."""

import dataclasses
import importlib
import inspect
import re
from typing import Any

import attrs
import griffe

LONGEST_DEFAULT = 40
DOCTEST = re.compile(r"^>>> .*(\n.+)*", re.M)
OPERATOR = re.compile(r"__(add|sub|mul|mod|floordiv|truediv|neg|call|contains|getitem|iter|len)__")

# These keep working, as every released name does, but they are of no use to a new program.
PLUMBING = {
    "DataError": {"SHOWN"},
    "Game": {"has_code", "ids", "unextended"},
    "Position": {"is_equipped"},
    "Roller": {"draw"},
    "Ruleset": {"origin"},
    "Turn": {"overrides"},
    "Variant": {"faults", "has_code", "origin", "source", "tuning"},
}


class Signatures(griffe.Extension):
    def on_package(self, *, pkg: griffe.Module, **kwargs: Any) -> None:
        self.classes: list[tuple[griffe.Class, type]] = []
        self.mend(pkg)
        # This goes last, since a subclass's constructor reads its base's fields.
        for cls, value in self.classes:
            trim(cls, value)

    def on_instance(self, *, obj: griffe.Object, **kwargs: Any) -> None:
        """Show each doctest as a block of code."""
        if obj.docstring:
            obj.docstring.value = DOCTEST.sub(r"```pycon\n\g<0>\n```", obj.docstring.value)

    def mend(self, module: griffe.Module) -> None:
        loaded = importlib.import_module(module.path)
        for name in getattr(loaded, "__all__", ()):
            if inspect.ismethod(value := getattr(loaded, name)):
                module.set_member(name, bound_method(module, name, value))
            elif inspect.isfunction(value) and isinstance(module.members.get(name), griffe.Module):
                function = module[name][name]  # It hides the module of the same name.
                module.del_member(name)
                module.set_member(name, function)
        for name, member in list(module.members.items()):
            if isinstance(member, griffe.Module):
                if name != "__main__":
                    self.mend(member)
            elif isinstance(member, griffe.Class):
                value = getattr(loaded, name, object)
                give_constructor(member, value)
                self.classes.append((member, value))
            elif isinstance(member, griffe.Function):
                hide_private_defaults(member)
            elif isinstance(member, griffe.Attribute) and isinstance(member.value, griffe.ExprCall):
                # Such as a whole ruleset, whose type tells enough.
                member.value = None if member.annotation else member.value
        if module.parent and module.name in (module.parent.exports or ()):
            link_to_package(module)


def link_to_package(module: griffe.Module) -> None:
    """Show a class once, in its package, though this module of the package exports it too."""
    package = module.parent
    loaded, above = (importlib.import_module(each.path) for each in (module, package))
    shared = [
        name
        for name, member in module.members.items()
        if member.is_public and name in package.exports
        if inspect.isclass(value := getattr(loaded, name)) and value is getattr(above, name)
    ]
    for name in shared:
        module[name].public = False
    if shared:
        links = ", ".join(f"[`{name}`][{package.path}.{name}]" for name in shared)
        add_section(module, griffe.DocstringSectionText(f"Also exported here: {links}."))


def give_constructor(cls: griffe.Class, value: type) -> None:
    """Write out the `__init__` that attrs makes."""
    if cls.name == "Turn":  # Only the engine makes one.
        cls["__init__"].parameters = griffe.Parameters(*map(griffe.Parameter, ("self", "...")))
    if not attrs.has(value) or "__init__" in cls.members:
        return
    fields = {field.alias: field.name for field in attrs.fields(value)}
    parameters = [griffe.Parameter("self", kind=griffe.ParameterKind.positional_or_keyword)]
    for name, each in inspect.signature(value).parameters.items():
        if name in PLUMBING.get(cls.name, ()):
            continue
        field = cls.all_members[fields[name]]
        kind = griffe.ParameterKind[each.kind.name.lower()]
        annotation = getattr(field, "annotation", None)
        parameters.append(
            griffe.Parameter(name, annotation=annotation, kind=kind, default=shown(each.default))
        )
    cls.set_member(
        "__init__", griffe.Function("__init__", parameters=griffe.Parameters(*parameters))
    )


def trim(cls: griffe.Class, value: type) -> None:
    """Drop the plumbing, and list the meanings of the fields below the constructor."""
    arguments = {each.name for each in cls.parameters}
    for slot in set(vars(value).get("__slots__", ())) - set(cls.all_members):
        cls.set_member(slot, griffe.Attribute(slot))  # It is set by unpacking, which Griffe misses.
    meanings, bare = [], []
    for name, member in list(cls.members.items()):
        if name in PLUMBING.get(cls.name, ()) or is_machinery(member):
            cls.del_member(name)
        elif member.is_attribute and name in arguments and "property" not in member.labels:
            if member.docstring:
                meanings.append(griffe.DocstringAttribute(name, description=member.docstring.value))
            cls.del_member(name)
        elif member.is_attribute and "instance-attribute" in member.labels:
            member.value = None
            if not (member.annotation or member.docstring):
                bare.append(name)
                cls.del_member(name)
        elif member.is_function:
            hide_private_defaults(member)
    if meanings:
        add_section(cls, griffe.DocstringSectionAttributes(meanings))
    if names := ", ".join(f"`{name}`" for name in sorted(bare) if not name.startswith("_")):
        add_section(cls, griffe.DocstringSectionText(f"Other attributes: {names}."))


def is_machinery(member: griffe.Object | griffe.Alias) -> bool:
    """True of a save's `tag` and of the likes of `__hash__`, unless they have a docstring."""
    is_wanted = member.name == "__init__" or OPERATOR.fullmatch(member.name)
    is_tag = member.name == "tag" and "instance-attribute" not in member.labels
    return (member.is_special or is_tag) and not is_wanted and not member.has_docstring


def add_section(obj: griffe.Object, section: griffe.DocstringSection) -> None:
    obj.docstring = obj.docstring or griffe.Docstring("", parent=obj)
    obj.docstring.parsed.append(section)


def hide_private_defaults(function: griffe.Function) -> None:
    for parameter in function.parameters:
        if str(parameter.default).startswith("_"):
            parameter.default = "..."


def shown(default: object) -> str | None:
    if default is inspect.Parameter.empty:
        return None
    text = repr(default).replace("({})", "()")
    is_plain = default is not attrs.NOTHING and "<" not in text and len(text) <= LONGEST_DEFAULT
    return text if is_plain else "..."


def bound_method(module: griffe.Module, name: str, method: Any) -> griffe.Function:
    """A method of the book's game, as a function, with the game's own types for `S` and `A`."""
    source = module.modules_collection[f"{method.__module__}.{method.__qualname__}"]
    types = dict(zip("SAR", module["RULESET"].annotation.slice.elements, strict=True))

    def typed(part: Any) -> Any:
        if isinstance(part, griffe.ExprName):
            return types.get(part.name, part)
        if isinstance(part, griffe.ExprSubscript):
            return dataclasses.replace(part, slice=typed(part.slice))
        if isinstance(part, griffe.ExprTuple):
            return dataclasses.replace(part, elements=[typed(each) for each in part.elements])
        return part

    parameters = [
        griffe.Parameter(p.name, annotation=typed(p.annotation), kind=p.kind, default=p.default)
        for p in list(source.parameters)[1:]
    ]
    return griffe.Function(
        name,
        parameters=griffe.Parameters(*parameters),
        returns=typed(source.returns),
        docstring=source.docstring and griffe.Docstring(source.docstring.value),
        lineno=module["RULESET"].endlineno,
    )
