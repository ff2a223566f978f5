"""Components: the swappable parts, each found by its `kind`."""

from dataclasses import dataclass
from importlib.metadata import entry_points
from typing import Any, ClassVar, Self

from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import core_schema

from .config import Config, complaint
from .errors import InputError, suggest

GROUP = "cloaksim.plugins"
_KINDS: dict[str, dict[str, type[Any]]] = {}
_SEARCHED: set[str] = set()


def _load_installed() -> None:
    if GROUP in _SEARCHED:
        return
    _SEARCHED.add(GROUP)  # first, since a plugin may itself look a kind up
    for point in entry_points(group=GROUP):
        try:
            point.load()
        except Exception as error:
            _SEARCHED.clear()
            raise InputError(
                f"the installed plugin '{point.name}' ({point.value}) cannot be loaded: "
                f"{type(error).__name__}: {error}. Mend or uninstall it."
            ) from error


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
        if "kind" not in cls.__annotations__ or cls.model_fields["kind"].is_required():
            return
        kind, kinds = cls.model_fields["kind"].default, _KINDS.setdefault(cls.role, {})
        # Running a notebook's cell again defines the same class again.
        if (old := kinds.get(kind)) and repr(old) != repr(cls):
            raise TypeError(f"{cls.__name__}: another {cls.role} has the kind '{kind}'")
        kinds[kind] = cls

    @classmethod
    def kinds(cls) -> dict[str, type[Self]]:
        """Every registered component with this role."""
        _load_installed()
        return dict(sorted(_KINDS.get(cls.role, {}).items()))

    def draws_on(self) -> str:
        """What else its behaviour depends on, beside its settings and our source."""
        return ""

    @classmethod
    def summary(cls) -> str:
        return (cls.__doc__ or "").strip().partition("\n")[0]


@dataclass(frozen=True)
class ByKind:
    """Marks a field that holds a component, written as `{kind: name, ...}` or just `name`."""

    base: type[Component]
    default: str | None = None

    def build(self, given: Any) -> Component:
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
            hint = f"{suggest(kind, kinds)} One of your own needs --plugin."
            raise complaint(f"no {self.base.role} is called '{kind}'. {hint}", key)
        return kinds[kind].model_validate(settings | {"kind": kind})

    def __get_pydantic_core_schema__(
        self, source: Any, handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        dump = core_schema.plain_serializer_function_ser_schema(
            lambda component: component.model_dump(mode="json")
        )
        return core_schema.no_info_plain_validator_function(self.build, serialization=dump)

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
