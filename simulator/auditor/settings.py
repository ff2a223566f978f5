"""The `auditor` block of a scenario."""

from pydantic import Field

from ..config import Config, Names


class Auditing(Config):
    """How the auditor measures."""

    sample: int = Field(default=200, ge=0)
    """How many people's recommendations are measured, at most."""
    withheld: float = Field(default=0.2, ge=0, lt=1)
    """The share of those people's Likes that is kept out of the whole run."""
    split_by: Names = ()
    """Columns of the people table, or traits, to split the targeting measures by."""
    few: int = Field(default=5, ge=1)
    """Someone is a weak tie when at most this many people bridge the same two communities."""
