"""The Python API. The top package lists its names."""

# ruff: noqa: F401

from ..scenarios.plugins import load_plugin
from ..simulator.errors import InputError
from ..simulator.inference.models import TraitModel
from ..simulator.recommender.interface import Recommender
from ..simulator.recommender.own import Adapter, Profile
from ..simulator.roles import AttackStrategy, Response, UserStrategy
from ..simulator.rules import Policy
from ..studies.contracts import verify
from .commands import audit, compare, game, report, run
from .data import Dataset, load
from .reporters import reporters
from .results import Report
