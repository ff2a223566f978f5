"""What recommenders from other libraries share: a class by name, and its parameters."""

import warnings
from abc import abstractmethod
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from copy import deepcopy
from inspect import signature
from typing import Any

from pydantic import Field, JsonValue
from pydantic.json_schema import SkipJsonSchema

from ..config import Held
from ..errors import InputError, SettingError, optional, suggest
from .own import Adapter


class Library(Adapter):
    algorithm: SkipJsonSchema[Held] | str
    """The name of its class."""
    params: dict[str, JsonValue] = Field(default_factory=dict)
    """Its parameters. Without a `random_state`, that is 0."""

    @abstractmethod
    def _classes(self) -> dict[str, str]:
        """The module of each that may be named, so that a scenario can import nothing else."""

    def _built(self) -> Any:
        if isinstance(self.algorithm, Held):
            if self.params:
                raise SettingError("recommender.params", "an object has its own. Remove these.")
            built = deepcopy(self.algorithm.value)
        elif module := self._classes().get(self.algorithm):
            made: Any = getattr(optional(module, self.kind), self.algorithm)
            refuse_unknown(self.params, _parameters(made), "recommender.params")
            try:
                # implicit warns of threads that it is never fitted with.
                with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
                    built = made(**deepcopy(self.params))
            except (TypeError, ValueError) as error:
                raise SettingError("recommender.params", f"{error}.") from error
        else:
            hint = suggest(self.algorithm, self._classes())
            raise SettingError("recommender.algorithm", f"cannot be '{self.algorithm}'. {hint}")
        if getattr(built, "random_state", 0) is None:
            built.random_state = 0
        return built


def _parameters(made: type) -> list[str]:
    """Surprise's classes take any other keyword too, and ignore it."""
    own = signature(made).parameters.values()
    return [one.name for one in own if one.kind is not one.VAR_KEYWORD]


def refuse_unknown(given: Any, known: Collection[str], key: str) -> None:
    if not isinstance(given, dict):
        raise SettingError(key, "should be a block of keys and values, such as `{key: value}`.")
    for name in given:
        if name not in known:
            raise SettingError(f"{key}.{name}", f"unknown key. {suggest(name, known)}")


@contextmanager
def blamed(library: str) -> Iterator[None]:
    """Neither library looks at its parameters until it uses them."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        said = f"{type(error).__name__}: {str(error)[:200]}"
        problem = (
            f"it fails on this data. Change its `params` or `algorithm`. {library} says: {said}"
        )
        raise SettingError("recommender", problem) from error
