"""Holding a genre to its word: its constraints against its checker, and every tool against both."""

from .contract import check_contract
from .encoding import GenreFault, check_encoding, checker_answers, solver_answers

__all__ = ["GenreFault", "check_contract", "check_encoding", "checker_answers", "solver_answers"]
