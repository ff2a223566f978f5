"""The base of every block in a scenario."""

from numbers import Real
from typing import Annotated, Any, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Tag,
    ValidationError,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)
from pydantic_core import PydanticCustomError, core_schema

from .errors import suggest


def complaint(message: str, key: str | None = None) -> PydanticCustomError:
    """A validation error about a block, or about one `key` inside it."""
    return PydanticCustomError("complaint", "{message}", {"key": key, "message": message})


def _shape(given: Any) -> str:
    return "range" if isinstance(given, list | tuple) else "number"


def _low_first(given: Any) -> Any:
    if isinstance(given, list | tuple) and (
        len(given) != 2 or (all(isinstance(end, Real) for end in given) and given[0] > given[1])
    ):
        raise complaint("should be one number, or a range with the lower first: `[low, high]`.")
    return given


def _listed(given: Any) -> Any:
    return () if given is None else (given,) if isinstance(given, str) else given


T = TypeVar("T")  # not a `type` statement, which would hide the limits in a schema of their own
# One number for everyone, or a range that each person draws from.
Varied = Annotated[
    Annotated[T, Tag("number")] | Annotated[tuple[T, T], Tag("range")],
    Discriminator(_shape),
    BeforeValidator(_low_first),
]
# One name is short for a list of one.
ONE_OR_MORE = BeforeValidator(_listed, json_schema_input_type=list[str] | str)
Names = Annotated[tuple[str, ...], ONE_OR_MORE]


class Held:
    """A Python object among settings. Copies of the settings share it."""

    def __init__(self, value: Any, name: str, travels: bool = True) -> None:
        """It `travels` if worker processes need it."""
        self.value, self.name, self._travels = value, name, travels

    def __deepcopy__(self, _: Any) -> Held:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Held, (self.value if self._travels else None, self.name)

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> core_schema.CoreSchema:
        """Saved settings have only its name."""
        name = core_schema.plain_serializer_function_ser_schema(
            lambda held: held.name if isinstance(held, Held) else str(held)
        )
        return core_schema.is_instance_schema(cls, serialization=name)


class Config(BaseModel):
    """Frozen settings that refuse unknown keys. The docstring under a field describes it."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        use_attribute_docstrings=True,
        defer_build=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, given: Any) -> Any:
        if isinstance(given, dict):
            for key in given:
                if key not in cls.model_fields:
                    raise complaint(f"unknown key. {suggest(str(key), cls.model_fields)}", key)
        return given

    @field_validator("*", mode="wrap")
    @classmethod
    def _read_as_typed(cls, given: Any, check: ValidatorFunctionWrapHandler) -> Any:
        """A choice may be in any letter case, and `true` is not the number 1."""
        try:
            value = check(given)
        except ValidationError as error:
            if not (isinstance(given, str) and error.errors()[0]["type"] == "literal_error"):
                raise
            value = check(given.lower())
        if isinstance(given, bool) and not isinstance(value, bool):
            raise complaint(f"should be a number; got {str(given).lower()}.")
        return value
