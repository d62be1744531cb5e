import importlib.machinery as _machinery
import sys as _sys
import types as _types


class _Bundle:
    """Lets `import` find the modules that are bundled into this file."""

    def __init__(self, files: "dict[str, str]") -> None:
        self.files = files
        _sys.meta_path.insert(0, self)

    def find_spec(
        self, fullname: str, path: object = None, target: object = None
    ) -> "_machinery.ModuleSpec | None":
        stem = fullname.replace(".", "/")
        is_package = any(file.startswith(stem + "/") for file in self.files)
        if not is_package and stem + ".py" not in self.files:
            return None
        return _machinery.ModuleSpec(fullname, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: object) -> None:
        return None

    def exec_module(self, module: _types.ModuleType) -> None:
        ending = "/__init__.py" if hasattr(module, "__path__") else ".py"
        file = module.__file__ = module.__name__.replace(".", "/") + ending
        code = compile(self.files.get(file, ""), file, "exec", dont_inherit=True)
        exec(code, vars(module))  # noqa: S102
