"""What both probes share: the plan, the log, the words for an outcome, and a guard against accidents."""

import dis
import json
import os
import re
import sys

with open(os.environ["CREDENCE_PLAN"], encoding="utf-8") as _file:
    PLAN = json.load(_file)
ROOT = os.path.realpath(PLAN["root"]) + os.sep
MAX_TEXT = 2000
LOG = os.open(PLAN["log"], os.O_WRONLY | os.O_APPEND | os.O_CREAT)


def log(**entry):
    os.write(LOG, (json.dumps(entry) + "\n").encode())


def project_path(path):
    """From the copy's root. None for a file elsewhere, or of a dependency."""
    path = os.path.abspath(path) if path[:1] != "<" else ""
    return path[len(ROOT) :] if path.startswith(ROOT) and "site-packages" not in path else None


def steady(text):
    """Without what differs from one copy or run to the next."""
    return re.sub(r" at 0x[0-9a-fA-F]+", "", text).replace(ROOT, "")[:MAX_TEXT]


def shown(value):
    if type(value) in (set, frozenset) and value:
        return steady("{%s}" % ", ".join(sorted(map(repr, value))))
    return steady(repr(value))


def raised(error):
    """An error is meant if the project's own `raise` made it."""
    trace, files = error.__traceback__, []
    while trace:
        code, at = trace.tb_frame.f_code, trace.tb_lasti
        files.append(project_path(code.co_filename))
        trace = trace.tb_next
    try:
        message = str(error)
    except Exception:
        message = ""
    return {
        "status": "raised",
        "error": type(error).__name__,
        "text": steady(message),
        "isMeant": bool(files[-1]) and dis.opname[code.co_code[at]] == "RAISE_VARARGS",
        "file": next(filter(None, reversed(files)), ""),
    }


class Guard:
    """Keeps code from starting programs, using the network, and changing files outside the copy. It is no sandbox."""

    OUTWARD = re.compile(
        r"socket\.(connect|send|bind|getaddrinfo|gethostby)|subprocess\.|os\.(system|exec|posix_spawn|spawn|kill)"
    )
    CHANGES = re.compile(r"os\.(remove|rename|rmdir|mkdir|chmod|chown|truncate|link|symlink|utime)$|shutil\.rmtree")
    WRITES = os.O_WRONLY | os.O_RDWR

    def __init__(self, places):
        places = [*places, os.environ.get("CREDENCE_BYTECODE", PLAN["temporary"])]
        self.places = tuple(os.path.realpath(place) + os.sep for place in places)
        self.is_on, self.has_refused = True, False
        sys.addaudithook(self.hear)

    def is_outside(self, path):
        if not isinstance(path, (str, bytes, os.PathLike)) or path == os.devnull:
            return False
        return not (os.path.realpath(os.fsdecode(path)) + os.sep).startswith(self.places)

    def hear(self, event, args):
        if event == "open":
            is_refused = args[2] & self.WRITES and self.is_outside(args[0])
        elif event == "sqlite3.connect":
            is_refused = "memory" not in str(args[0]) and self.is_outside(args[0])
        else:
            is_refused = self.OUTWARD.match(event) or (self.CHANGES.match(event) and any(map(self.is_outside, args[:2])))
        if is_refused and self.is_on:
            self.has_refused = True
            raise PermissionError("Credence does not let a probe do this: " + event)
