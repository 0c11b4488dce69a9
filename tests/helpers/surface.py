"""Describing names, flags and JSON in a form that can be stored and compared."""

import inspect

import click


def parameters(function):
    """Each parameter's name, kind and whether it may be left out. None for what is no function."""
    try:
        listed = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    return [[it.name, it.kind.name, it.default is not it.empty] for it in listed]


def still_takes(old, new):
    """Whether every call that suited the old parameters suits the new ones."""
    if old is None or new is None:
        return old is None
    positional = [it for it in old if it[1] == "POSITIONAL_OR_KEYWORD"]
    now = {name: optional or kind.startswith("VAR") for name, kind, optional in new}
    takes_any = any(kind == "VAR_KEYWORD" for _, kind, _ in new)
    return (
        [it[:2] for it in new[: len(positional)]] == [it[:2] for it in positional]
        and all(now.get(name, takes_any) or (name in now and not was) for name, _, was in old)
        and all(optional for name, optional in now.items() if name not in [it[0] for it in old])
    )


def flags(command):
    """Each option's spellings, with its choices."""
    return {
        name: sorted(option.type.choices) if isinstance(option.type, click.Choice) else []
        for option in command.params
        if isinstance(option, click.Option)
        for name in (*option.opts, *option.secondary_opts)
    }


def key_paths(value, path=""):
    """Every key of some JSON, with the keys that lead to it. Cell names are not keys."""
    if isinstance(value, list):
        return {key for item in value for key in key_paths(item, path)}
    if not isinstance(value, dict):
        return set()
    named = {f"{path}/{key}": item for key, item in value.items() if not key[1:2].isdigit()}
    return {*named, *(key for name, item in named.items() for key in key_paths(item, name))}
