"""Components from a Python file that the user names. A scenario itself can never name one."""

import sys
import traceback
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

import cloudpickle

from ..simulator.errors import InputError
from ..simulator.registry import Component
from .schema import ROLES


def load_plugin(file: str | Path) -> list[type[Component]]:
    """Runs the file, and gives the components that it defines."""
    path = Path(file).absolute()
    name = f"cloaksim_plugin_{path.stem.replace('.', '_')}"
    if not (path.is_file() and (spec := spec_from_file_location(name, path))):
        raise InputError(f"--plugin {file}: there is no such Python file. Name one ending in .py.")
    sys.modules[name] = module = module_from_spec(spec)
    try:
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except Exception as error:
        frames = [
            one for one in traceback.extract_tb(error.__traceback__) if one.filename == str(path)
        ]
        place = f", line {frames[-1].lineno}" if frames else ""
        raise InputError(f"{file}{place}: {type(error).__name__}: {error}") from error
    cloudpickle.register_pickle_by_value(module)
    found = [one for role in ROLES.values() for one in role.kinds().values()]
    if not (found := [one for one in found if one.__module__ == name]):
        raise InputError(f'{file}: it defines no component. Give a class `kind: str = "name"`.')
    return found
