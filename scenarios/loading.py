"""Find a scenario by path or name, and check it. Every error names its file, line and key."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ..simulator.data.datasets import DATASETS
from ..simulator.data.loading import load
from ..simulator.data.population import Population
from ..simulator.data.settings import TABLES, Data
from ..simulator.errors import InputError, SettingError, suggest
from .bundled import bundled
from .document import Entry, read
from .merging import Assignment, assign, merge
from .schema import Scenario

MAX_EXTENDS = 20
_SHOWN = 5  # errors at a time
_WORDING = {
    "missing": "is missing. Add it.",
    "tuple_type": "should be a list: put it in [brackets], or start each entry with `- `.",
    "model_type": "should be a block of keys and values, such as `{key: value}`.",
    "dict_type": "should be a block of keys and values, such as `{key: value}`.",
    "path_type": "should be the path of a file.",
}


@dataclass(frozen=True)
class Source:
    """A valid scenario, with the text that it came from."""

    scenario: Scenario
    document: Entry

    @contextmanager
    def located(self) -> Iterator[None]:
        """Gives its file and line to a setting that turns out not to suit the data."""
        try:
            yield
        except SettingError as error:
            place = self.document.nearest(error.key.split(".")).place
            raise InputError(f"{place}: {error}") from error


def open_scenario(
    name: str, changes: Sequence[str] = (), seed: int | None = None, more: Iterable[Assignment] = ()
) -> Source:
    """`name` is a path or a bundled name. `changes` are as for `--set`, and go over `more`."""
    return validated(assign(written(name), changes, seed, more))


def written(name: str) -> Entry:
    """A file's text over that of any that it extends."""
    path, label = find(name, Path())
    document = _with_bases(path, label, ())
    title = document.get("name") or document.holding(path.stem)
    return document.holding({**document.value, "name": title})


def validated(document: Entry) -> Source:
    settings = document.plain()
    _anchor_paths(settings, document)
    if isinstance(settings.get("what_if"), dict):
        for name, changes in settings["what_if"].items():
            if isinstance(changes, dict):
                _anchor_paths(changes, document.nearest(("what_if", name)))
    try:
        return Source(Scenario.model_validate(settings), document)
    except ValidationError as error:
        problems = dict(_describe(one, document) for one in reversed(error.errors()))
        raise InputError("\n".join(list(reversed(problems.values()))[:_SHOWN])) from error


def open_data(given: Data | str) -> tuple[Data, Population]:
    """For `--data`: a data block as it is, or that of a scenario."""
    if isinstance(given, Data):
        return given, load(given)
    if not (Path(given).suffix or given in bundled()):
        hint = suggest(given, ["synthetic", *DATASETS])
        raise InputError(f"--data: no dataset is called '{given[:80]}'. {hint}")
    source = open_scenario(given)
    with source.located():
        return source.scenario.data, load(source.scenario.data)


def find(name: str, folder: Path) -> tuple[Path, str]:
    """The file, and what to call it. A file goes before a bundled scenario of the same name."""
    path, names = folder / _expanded(name), bundled()
    try:
        if path.exists() and not path.is_dir():
            return path, str(path)
    except OSError as error:
        raise InputError(f"{name[:200]}: {error.strerror}. Check the path.") from error
    if name in names:
        return names[name], name
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a scenario file, or use `cloaksim report`.")
    nearby = [str(Path(name).with_name(file.name)) for file in path.parent.glob("*.y*ml")]
    hint = suggest(name, [*names, *sorted(nearby)])
    raise InputError(f"'{name}' is neither a file nor a bundled scenario. {hint}")


def _with_bases(path: Path, label: str, extending: tuple[Path, ...]) -> Entry:
    document = read(path, label)
    if not isinstance(document.value, dict):
        raise InputError(
            f"{label}: a scenario is YAML with keys such as `data:`. `cloaksim new` writes one."
        )
    extends = document.get("extends")
    if extends is None or extends.value is None:
        return document
    if not isinstance(extends.value, str):
        raise InputError(f"{extends.place}: extends: should be one path or bundled name.")
    try:
        base_path, base_label = find(extends.value, path.parent)
    except InputError as error:
        raise InputError(f"{extends.place}: extends: {error}") from error
    extending = (*extending, path.resolve())
    if base_path.resolve() in extending or len(extending) > MAX_EXTENDS:
        raise InputError(
            f"{extends.place}: extends: '{extends.value}' leads round in a circle, or through "
            f"more than {MAX_EXTENDS} files. Remove one `extends`."
        )
    base = _with_bases(base_path, base_label, extending)
    return merge(base.holding({k: v for k, v in base.value.items() if k != "name"}), document)


def _anchor_paths(settings: dict[str, Any], document: Entry) -> None:
    """Make each path absolute, from the folder of whichever file or option gave it."""

    def anchored(given: Any, *keys: str) -> Any:
        if isinstance(given, list):
            return [anchored(one, *keys, str(place)) for place, one in enumerate(given)]
        table = {"file": given} if isinstance(given, str) else given
        if not (isinstance(table, dict) and isinstance(table.get("file"), str)):
            return given
        folder = document.nearest((*keys, "file")).folder
        return table | {"file": folder / _expanded(table["file"])}

    if isinstance(data := settings.get("data"), dict):
        data |= {table: anchored(data[table], "data", table) for table in TABLES if table in data}
    targeter = settings.get("targeter")
    if isinstance(targeter, dict) and isinstance(targeter.get("model"), dict):
        targeter["model"] = anchored(targeter["model"], "targeter", "model")


def _expanded(path: str) -> Path:
    return Path.home() / path[2:] if path.startswith("~/") else Path(path)


def _describe(error: Any, document: Entry) -> tuple[int, str]:
    """One line about the error, beside what it is about: a union gives one error a member."""
    keys = [str(key) for key in error["loc"]]
    if error["type"] == "complaint":
        keys += [] if (key := error["ctx"]["key"]) is None else [str(key)]
        problem = error["ctx"]["message"]
    elif error["type"] == "literal_error":
        allowed = error["ctx"]["expected"].replace(" or ", ", ").replace("'", "").split(", ")
        problem = f"cannot be {error['input']!r:.60}. {suggest(str(error['input']), allowed)}"
    elif not (problem := _WORDING.get(error["type"])):
        given = "nothing" if error["input"] is None else f"{error['input']!r:.60}"
        problem = f"{error['msg'].removeprefix('Input ').partition(',')[0]}; got {given}."
    entry = document.nearest(keys)
    while error["type"] != "missing" and keys and document.nearest(keys[:-1]) is entry:
        keys.pop()
    return id(entry), f"{entry.place}: {'.'.join(keys) or 'the scenario'}: {problem}"
