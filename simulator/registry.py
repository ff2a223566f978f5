"""Components: the swappable parts, each found by its `kind`."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self

from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import core_schema

from .config import Config, complaint
from .errors import suggest

_KINDS: dict[str, dict[str, type[Any]]] = {}


class Component(Config):
    """A strategy, response, model, recommender or policy. Its fields are its settings.

    Defining a subclass with a default for `kind` registers it. Whatever it must remember
    during a run goes in private attributes: every run works on its own copy.
    """

    role: ClassVar[str]
    kind: str
    """Which one to use."""

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        super().__pydantic_init_subclass__(**kwargs)
        if not cls.model_fields["kind"].is_required():
            kind = cls.model_fields["kind"].default
            if _KINDS.setdefault(cls.role, {}).setdefault(kind, cls) is not cls:
                raise TypeError(f"{cls.__name__}: another {cls.role} has the kind '{kind}'")

    @classmethod
    def kinds(cls) -> dict[str, type[Self]]:
        """Every registered component with this role."""
        return dict(sorted(_KINDS.get(cls.role, {}).items()))

    @classmethod
    def summary(cls) -> str:
        return (cls.__doc__ or "").strip().partition("\n")[0]


@dataclass(frozen=True)
class ByKind:
    """Marks a field that holds a component, written as `{kind: name, ...}` or just `name`."""

    base: type[Component]
    default: str | None = None

    def _build(self, given: Any) -> Component:
        if isinstance(given, self.base):
            return given
        kinds = self.base.kinds()
        settings = given if isinstance(given, dict) else {"kind": given}
        kind = settings.get("kind", self.default)
        if not isinstance(kind, str):
            hint = suggest("", kinds)
            raise complaint(f"needs the `kind` of {self.base.role} that this is for. {hint}")
        if kind not in kinds and (kind := kind.lower()) not in kinds:
            key = "kind" if isinstance(given, dict) else None
            raise complaint(f"no {self.base.role} is called '{kind}'. {suggest(kind, kinds)}", key)
        return kinds[kind].model_validate(settings | {"kind": kind})

    def __get_pydantic_core_schema__(
        self, source: Any, handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        dump = core_schema.plain_serializer_function_ser_schema(
            lambda component: component.model_dump(mode="json")
        )
        return core_schema.no_info_plain_validator_function(self._build, serialization=dump)

    def __get_pydantic_json_schema__(
        self, schema: core_schema.CoreSchema, handler: GetJsonSchemaHandler
    ) -> dict[str, Any]:
        choices: list[dict[str, Any]] = [{"enum": list(self.base.kinds())}]
        for kind, component in self.base.kinds().items():
            component.model_rebuild()
            choice = handler(component.__pydantic_core_schema__)
            tag = {"properties": {"kind": {"const": kind}}}
            required = {} if kind == self.default else {"required": ["kind"]}
            choices.append({"allOf": [choice, tag | required]})
        return {"anyOf": choices}
