"""The scenarios that ship with cloaksim. Each file's first line is its summary."""

from pathlib import Path

from ...simulator.errors import InputError


def bundled() -> dict[str, Path]:
    return {path.stem: path for path in sorted(Path(__file__).parent.glob("*.yaml"))}


def summary(path: Path) -> str:
    return path.read_text(encoding="utf-8").partition("\n")[0].lstrip("# ")


def copy_new(copies: dict[Path, Path]) -> None:
    """It never replaces a file."""
    try:
        if taken := [copy for copy in copies if copy.exists()]:
            raise InputError(f"{taken[0]}: File exists. Choose another name or folder.")
        for copy, original in copies.items():
            copy.parent.mkdir(parents=True, exist_ok=True)
            with copy.open("xb") as written:
                written.write(original.read_bytes())
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}. Choose another name.") from error
