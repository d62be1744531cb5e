"""Starts this folder as a package, so that its files may import each other relatively."""

import importlib.util
import os
import runpy
import sys

spec = importlib.util.spec_from_file_location(
    "program", os.path.join(os.path.dirname(__file__), "__init__.py")
)
assert spec is not None and spec.loader is not None
sys.modules["program"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules["program"])
runpy.run_module("program.__main__", run_name="__main__")
