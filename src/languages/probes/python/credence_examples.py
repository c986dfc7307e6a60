"""Runs the steps of a task's examples in one namespace, and logs what each gives."""

import ast
import collections
import contextlib
import importlib
import io
import os
import re
import signal
import subprocess
import sys
import time

from credence_common import PLAN, ROOT, Guard, log, raised, shown, steady

MAX_NAMES = 12
SOURCES = {ROOT + path for path in PLAN["sources"]}
reached = []
namespace = {"__name__": "__main__"}


class Hung(BaseException):
    pass


def hang(*_):
    raise Hung


@contextlib.contextmanager
def noting_changed_code(is_wanted):
    def note(frame, *_):
        if frame.f_code.co_filename in SOURCES:
            reached.append(True)
            sys.setprofile(None)

    sys.setprofile(note if is_wanted else None)
    try:
        yield
    finally:
        sys.setprofile(None)


def module_name(path):
    """Also makes the module importable."""
    folder, name = os.path.split(os.path.join(ROOT, path[: -len(".py")]))
    parts = [] if name == "__init__" else [name]
    while os.path.exists(os.path.join(folder, "__init__.py")):
        folder, name = os.path.split(folder)
        parts.insert(0, name)
    if folder not in sys.path:
        sys.path.append(folder)
    return ".".join(parts)


def usual_imports(name):
    """How the project's own code, tests and doctests most often import a name."""
    guard.is_on = False
    try:
        pattern = r"from [A-Za-z_][A-Za-z0-9_.]* import (.*[ (,])?%s([ ,)]|$)" % name
        found = subprocess.run(["git", "grep", "-hoE", pattern, "--", "*.py"], stdout=subprocess.PIPE).stdout
    finally:
        guard.is_on = True
    modules = collections.Counter(line.split()[1] for line in found.decode(errors="replace").splitlines())
    return ["from %s import %s" % (module, name) for module, _ in modules.most_common(2)]


def provide(name):
    """Reports leave their imports out."""

    def imports():
        for path, module in zip(PLAN["sources"], MODULES):
            with contextlib.suppress(OSError), open(path, errors="replace") as file:
                if re.search(r"^(?:(?:async )?def |class )?%s\b" % name, file.read(), re.M):
                    yield "from %s import %s" % (module, name)
            if module.split(".")[-1] == name:
                yield "import %s as %s" % (module, name)
        yield from usual_imports(name)
        yield "import " + name

    for line in imports():
        with contextlib.suppress(Exception):
            exec(line, namespace)
            return True
    return False


def configure_django():
    from django.conf import settings

    if settings.configured:
        return False
    settings.configure(SECRET_KEY="example", DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}})
    importlib.import_module("django").setup()
    return True


def is_own(error):
    """Raised by the example's own code, and not by anything that it called."""
    trace = error.__traceback__
    while trace.tb_next:
        trace = trace.tb_next
    return trace.tb_frame.f_code.co_filename == PLAN["example"]


def evaluate(step):
    """The value of the last expression, if it ends in one. An assignment has its value where the task states one."""
    tree = ast.parse(step["code"])
    if step["values"] and tree.body and isinstance(tree.body[-1], ast.Assign) and hasattr(tree.body[-1].targets[0], "id"):
        tree.body += ast.parse(tree.body[-1].targets[0].id).body
    last = tree.body.pop().value if tree.body and isinstance(tree.body[-1], ast.Expr) else ast.Constant(None)
    last = ast.fix_missing_locations(ast.Expression(last))
    for attempt in range(MAX_NAMES, -1, -1):
        try:
            with noting_changed_code(step["values"]):
                exec(compile(tree, PLAN["example"], "exec"), namespace)
                return eval(compile(last, PLAN["example"], "eval"), namespace)
        except Exception as error:
            missing = type(error) is NameError and is_own(error) and re.search(r"'(\w+)'", str(error))
            is_unset = type(error).__name__ == "ImproperlyConfigured"
            if not (attempt and (provide(missing.group(1)) if missing else is_unset and configure_django())):
                raise


def equals(value, text):
    with contextlib.suppress(Exception):
        stated = eval(text, namespace)
        if isinstance(stated, type) and not isinstance(value, type):
            return isinstance(value, stated)
        return isinstance(stated, bool) == isinstance(value, bool) and bool(stated == value)
    return False


def run(step):
    printed = io.StringIO()
    try:
        with contextlib.redirect_stdout(printed):
            value = evaluate(step)
            if value is not None:
                namespace["_"] = value
            output = printed.getvalue().rstrip("\n")
            if output and value is None:
                return {"status": "returned", "text": steady(output), "equals": []}
            matching = [text for text in step["values"] if text == str(value) or equals(value, text)]
            return {"status": "returned", "text": shown(value), "equals": matching}
    except KeyboardInterrupt:
        raise
    except Hung:
        return {"status": "hung"}
    except BaseException as error:
        outcome = raised(error)
        lacks = isinstance(error, (ImportError, SyntaxError)) or (isinstance(error, NameError) and is_own(error))
        return {**outcome, "status": "unusable"} if lacks and not outcome["file"] else outcome


sys.path.insert(0, ROOT.rstrip(os.sep))
MODULES = [module_name(path) for path in PLAN["sources"]]
guard = Guard([ROOT, PLAN["temporary"]])
signal.signal(signal.SIGALRM, hang)
for index, each in enumerate(PLAN["steps"]):
    guard.has_refused, started = False, time.monotonic()
    signal.setitimer(signal.ITIMER_REAL, PLAN["limits"]["stepMs"] / 1000)
    reached.clear()
    result = run(each)
    signal.setitimer(signal.ITIMER_REAL, 0)
    # A library may try something while it loads, and do well without.
    if guard.has_refused and not (result["status"] == "returned" and "import" in each["code"]):
        result = {"status": "unusable", "text": "it starts a program, uses the network or writes outside the copy"}
    if not PLAN.get("isWatching"):
        log(id=index, isAside=not reached, ms=(time.monotonic() - started) * 1000, **result)
