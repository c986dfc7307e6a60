"""Makes imports resolve in a copy of a project, where an editable install points at the original."""

import os
import sys


def _redirect():
    copy = os.environ.get("CREDENCE_COPY")
    origins = os.environ.get("CREDENCE_COPY_OF", "").split(os.pathsep)

    def within(path, folder):
        return bool(folder) and (path + os.sep).startswith(folder + os.sep)

    def moved(path):
        if not os.path.isabs(path) or within(path, copy):
            return path
        real = os.path.realpath(path)
        if "site-packages" in real or within(real, os.path.realpath(sys.prefix)):
            return path
        return next((copy + real[len(origin) :] for origin in origins if within(real, origin)), path)

    here = os.path.dirname(os.path.abspath(__file__))
    sys.path[:] = [moved(path) for path in sys.path if path != here]
    for name, module in list(sys.modules.items()):
        # Setuptools maps each package to its folder in a generated finder.
        if name.startswith("__editable__"):
            for package, path in getattr(module, "MAPPING", {}).items():
                module.MAPPING[package] = moved(path)
            for paths in getattr(module, "NAMESPACES", {}).values():
                paths[:] = map(moved, paths)

    # This file hides any sitecustomize that the environment has of its own.
    ours = sys.modules.pop("sitecustomize")
    try:
        import sitecustomize  # noqa: F401
    except ImportError:
        sys.modules["sitecustomize"] = ours


if os.environ.get("CREDENCE_COPY"):
    _redirect()
