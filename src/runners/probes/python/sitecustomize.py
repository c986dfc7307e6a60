"""Makes imports resolve in a copy of a project, caches bytecode, and notes what runs of the changed files."""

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


def _traced(source, path, index, lines):
    """The module's code, in which each statement of a function with one of `lines` notes that it ran."""
    import ast

    def noted(statement):
        note = ast.parse("_credence_ran[%d, %d]" % (index, statement.lineno)).body[0]
        for node in ast.walk(note):
            ast.copy_location(node, statement)
        is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
        return [statement] if is_docstring else [note, statement]

    def visit(node, is_changed):
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
            is_changed = is_changed or any(node.lineno <= line <= node.end_lineno + 1 for line in lines)
        for name in ("body", "orelse", "finalbody", "handlers", "cases"):
            parts = getattr(node, name, [])
            for part in parts:
                visit(part, is_changed)
            if is_changed and parts and isinstance(parts[0], ast.stmt):
                parts[:] = [each for part in parts for each in noted(part)]

    tree = ast.parse(source, path)
    visit(tree, False)
    return compile(tree, path, "exec", dont_inherit=True)


def _watch():
    """Logs "INDEX LINE" for the watched files: 0 for a load, and -1 for one whose statements are not followed."""
    from importlib.machinery import SourceFileLoader
    import atexit
    import builtins

    listing = os.environ["CREDENCE_WATCHED"]
    with open(listing, encoding="utf-8") as file:
        rows = [row.rstrip("\n").split(" ", 1) for row in file]
    watched = {path: (index, [int(n) for n in lines.split(",") if n]) for index, (lines, path) in enumerate(rows)}
    names = set(map(os.path.basename, watched))
    log = os.path.join(os.path.dirname(listing), "seen.txt")
    get_code, open_, write, close = SourceFileLoader.get_code, os.open, os.write, os.close

    def append(text):
        try:
            file = open_(log, os.O_WRONLY | os.O_APPEND | os.O_CREAT)
            write(file, text)
            close(file)
        except OSError:
            pass

    class Ran(dict):
        def __missing__(self, place):
            self[place] = append(b"%d %d\n" % place)

    ran = builtins._credence_ran = Ran()

    def entry_of(path):
        is_named = isinstance(path, str) and os.path.basename(path) in names
        return watched.get(os.path.realpath(path)) if is_named else None

    def get_traced_code(self, name):
        entry = entry_of(self.path)
        if not entry:
            return get_code(self, name)
        source = self.get_data(self.path)
        # A compiler of bytecode would refuse the notes, and another loader may rewrite the source itself.
        can_trace = sys.version_info >= (3, 8) and type(self) is SourceFileLoader and b"jit" not in source
        ran[entry[0], 0 if can_trace else -1]
        return _traced(source, self.path, *entry) if can_trace else get_code(self, name)

    def note_modules():
        """Scripts, and modules with a loader of their own. A lazy module must not be woken."""
        for module in list(sys.modules.values()):
            entry = type(module) is type(sys) and entry_of(vars(module).get("__file__"))
            if entry and (entry[0], 0) not in ran:
                ran[entry[0], -1]

    append(b"")
    # A script is read without a loader.
    script = entry_of(sys.argv[0]) if getattr(sys, "argv", None) else None
    if script:
        ran[script[0], -1]
    SourceFileLoader.get_code = get_traced_code
    atexit.register(note_modules)


if sys.version_info >= (3, 6):
    if os.environ.get("CREDENCE_BYTECODE"):
        _cache_bytecode()
    if os.path.exists(os.environ.get("CREDENCE_WATCHED", "")):
        _watch()
_redirect()
