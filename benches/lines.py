#!/usr/bin/env python3
"""Prints each backend's lines of Rust, without blank lines, comments and tests.

The controller and the rules, which all three share, and rapier itself are not counted.
"""

from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent / "src"
OWN = {
    "engine": ("character/", "terrain/", "physics/engine.rs"),
    "stepper": ("physics/stepper/", "physics/cells.rs", "physics/slab.rs"),
    "tutorial": ("physics/tutorial.rs",),
}


def owners(path: str, text: str) -> list[str]:
    """The backends that a file is part of. The rapier world is both the engine's and the tutorial's."""
    if "tests" in path or path.startswith("physics/outsiders/"):
        return []
    own = [backend for backend, places in OWN.items() if path.startswith(places)]
    is_world = path.startswith("physics/") and "rapier2d::" in text
    return own or (["engine", "tutorial"] if is_world else [])


def main() -> None:
    totals = dict.fromkeys(OWN, 0)
    for file in SOURCE.rglob("*.rs"):
        text = file.read_text(encoding="utf-8")
        lines = [line.strip() for line in text.partition("mod tests {")[0].splitlines()]
        for backend in owners(file.relative_to(SOURCE).as_posix(), text):
            totals[backend] += sum(bool(line) and not line.startswith("//") for line in lines)
    for backend, total in totals.items():
        print(backend, total)


if __name__ == "__main__":
    main()
