"""Imported once by the process from which workers are forked, so that each starts warm."""

from importlib import import_module

from . import catalogue

for module in ".jobs", ".workers", "..hints.reasoner", "..solvers.sat":
    import_module(module, __package__)
catalogue.playable()
