"""Starts the grader, and lets it import the submission whatever that is called."""

import runpy
import sys
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path


def start(module: str, entry: str, included: list[str]) -> None:
    here = Path(__file__).parent
    own = [file for file in here.glob("*.py") if file.name not in ["__main__.py", *included]]

    class Finder:
        def find_spec(self, name: str, path: object, target: object = None) -> "ModuleSpec | None":
            is_wanted = name == module and len(own) == 1
            return spec_from_file_location(name, own[0]) if is_wanted else None

    sys.meta_path.insert(0, Finder())
    runpy.run_path(str(here / entry), run_name="__main__")
