"""Imported before any job comes, so that each starts warm."""

from importlib import import_module

for module in ".jobs", ".parcels", "..encoders.kit", "..hints.reasoner", "..solvers.sat":
    import_module(module, __package__)
