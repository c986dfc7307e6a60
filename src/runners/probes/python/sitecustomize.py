"""Makes imports resolve in a copy of a project, caches bytecode, and notes which changed files are loaded."""

import os
import sys


def _redirect():
    """An editable install points at the original."""
    copy = os.environ.get("CREDENCE_COPY")
    origins = os.environ.get("CREDENCE_COPY_OF", "").split(os.pathsep)

    def within(path, folder):
        return bool(folder) and (path + os.sep).startswith(folder + os.sep)

    def moved(path):
        if not copy or not os.path.isabs(path) or within(path, copy):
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


def _cache_bytecode():
    from hashlib import sha256
    from importlib.machinery import SourceFileLoader
    import _imp
    import marshal

    cache = os.environ.get("CREDENCE_BYTECODE")
    compile_source = SourceFileLoader.source_to_code

    def source_to_code(self, data, path, *args, **options):
        """Keeps bytecode by the hash of its source. It is never stale, and every copy of the project shares it."""
        if options or not isinstance(data, bytes) or len(data) < 4000:
            return compile_source(self, data, path, *args, **options)
        kept = os.path.join(cache, sha256(data + repr((sys.version, sys.flags.optimize)).encode()).hexdigest())
        try:
            with open(kept, "rb") as file:
                checksum, body = file.read(32), file.read()
            if sha256(body).digest() == checksum:
                code = marshal.loads(body)
                _imp._fix_co_filename(code, os.fspath(path))
                return code
        except OSError:
            pass
        code = compile_source(self, data, path, *args)
        body = marshal.dumps(code)
        try:
            os.makedirs(cache, exist_ok=True)
            with open(kept, "wb") as file:
                file.write(sha256(body).digest() + body)
        except OSError:
            pass
        return code

    SourceFileLoader.source_to_code = source_to_code


def _watch_loads():
    from importlib.machinery import SourceFileLoader
    import atexit

    log = os.environ["CREDENCE_LOADED"]
    watched = set(os.environ.get("CREDENCE_WATCHED", "").split(os.pathsep))
    names = set(map(os.path.basename, watched))
    get_code, opener = SourceFileLoader.get_code, open

    def note(paths):
        named = [path for path in paths if isinstance(path, str) and os.path.basename(path) in names]
        found = watched.intersection(map(os.path.realpath, named))
        watched.difference_update(found)
        if found or len(paths) != 1:
            try:
                with opener(log, "a") as file:
                    file.writelines(path + "\n" for path in found)
            except OSError:
                pass

    def get_code_and_note(self, name):
        note([self.path])
        return get_code(self, name)

    def note_modules():
        """Scripts, and modules with a loader of their own. A lazy module must not be woken."""
        modules = [module for module in list(sys.modules.values()) if type(module) is type(sys)]
        note([vars(module).get("__file__") for module in modules])

    SourceFileLoader.get_code = get_code_and_note
    atexit.register(note_modules)


if sys.version_info >= (3, 6):
    if os.environ.get("CREDENCE_BYTECODE"):
        _cache_bytecode()
    if os.environ.get("CREDENCE_LOADED"):
        _watch_loads()
_redirect()
