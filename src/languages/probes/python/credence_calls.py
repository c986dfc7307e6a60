"""Logs the calls to watched functions or, given trials, makes each in a fork of the call that it varies."""

import collections
import functools
import hashlib
import inspect
import itertools
import json
import os
import signal
import sys
import threading
import time

from credence_common import LOG, PLAN, Guard, log, project_path, raised, shown

LISTS = {"list": list, "tuple": tuple, "set": set}
LIMITS = PLAN["limits"]
TESTS = set(PLAN["tests"])
trials = PLAN.get("trials")
counts = collections.Counter()
state = threading.local()


def encode(value, objects, depth=0):
    kind = type(value)
    if value is None:
        return {"kind": "nothing", "type": "None"}
    if kind is bool:
        return {"kind": "boolean", "value": value}
    if kind in (int, float) and abs(value) < 2**53:
        return {"kind": "number", "type": kind.__name__, "value": value}
    if kind is str and len(value) <= LIMITS["text"]:
        return {"kind": "text", "value": value}
    if kind in (list, tuple, set, dict) and len(value) <= LIMITS["items"] and depth < LIMITS["depth"]:
        if kind is not dict:
            return {"kind": "list", "type": kind.__name__, "items": [encode(v, objects, depth + 1) for v in value]}
        if all(type(key) is str for key in value):
            return {"kind": "map", "entries": [[k, encode(v, objects, depth + 1)] for k, v in value.items()]}
    objects.append(value)
    return {"kind": "object", "type": kind.__name__, "index": len(objects) - 1}


def decode(value, objects):
    kind = value["kind"]
    if kind == "list":
        return LISTS[value["type"]](decode(item, objects) for item in value["items"])
    if kind == "map":
        return {key: decode(item, objects) for key, item in value["entries"]}
    if kind == "object":
        return objects[value["index"]]
    return float(value["value"]) if value.get("type") == "float" else value.get("value")


def test_of(frame):
    """The test file that led here, the outermost function in it, and whether it made the call itself."""
    file, name, is_direct, caller = "", "", False, frame
    while frame:
        path = frame.f_code.co_filename
        path = path if path == PLAN["example"] else project_path(path)
        if path in TESTS or path == PLAN["example"]:
            file, name, is_direct = path, frame.f_code.co_name, is_direct or frame is caller
        frame = frame.f_back
    return file, name, is_direct


def finish(result):
    """Code that runs only when it is awaited or iterated."""
    if inspect.iscoroutine(result):
        import asyncio

        asyncio._set_running_loop(None)
        return asyncio.new_event_loop().run_until_complete(result)
    return list(itertools.islice(result, LIMITS["items"])) if inspect.isgenerator(result) else result


def verdict_of(result):
    """Whether a result says yes, as `True`, `(True, ...)` and an empty list of complaints do."""
    if type(result) is tuple and result and type(result[0]) is bool:
        return result[0]
    return result if type(result) is bool else not result if type(result) in (list, str) else True


def try_in_fork(function, trial, objects):
    # Connections and open files are shared with the test, which must not see what a trial does to them.
    import fcntl

    null = os.open(os.devnull, os.O_RDWR)
    for descriptor in set(range(256)) - {LOG, null}:
        try:
            if fcntl.fcntl(descriptor, fcntl.F_GETFL) & Guard.WRITES:
                os.dup2(null, descriptor)
        except OSError:
            pass
    for timer, name, factor in ((signal.ITIMER_PROF, signal.SIGPROF, 1), (signal.ITIMER_REAL, signal.SIGALRM, 4)):
        signal.signal(name, signal.SIG_DFL)
        signal.setitimer(timer, factor * LIMITS["hangMs"] / 1000)
    args = [decode(value, objects) for name, value in trial["args"] if not name]
    named = {name: decode(value, objects) for name, value in trial["args"] if name}
    if "twin" in trial:
        is_method = "." in function.__qualname__
        function = getattr(args.pop(0), trial["twin"]) if is_method else function.__globals__[trial["twin"]]
    guard, started = Guard([PLAN["temporary"]]), time.process_time()
    try:
        result = finish(function(*args, **named))
    except BaseException as error:
        outcome = raised(error)
    else:
        outcome = {"status": "returned", "text": shown(result), "says": verdict_of(result)}
    if not guard.has_refused:
        log(id=trial["id"], ms=(time.process_time() - started) * 1000, **outcome)


def run_trials(name, function, wanted, objects):
    for trial in wanted:
        if counts[name, "hung"] >= LIMITS["hangs"]:
            break
        child = os.fork()
        if child == 0:
            try:
                try_in_fork(function, trial, objects)
            finally:
                os._exit(0)
        status = os.waitpid(child, 0)[1]
        if os.WIFSIGNALED(status) and os.WTERMSIG(status) in (signal.SIGPROF, signal.SIGALRM):
            counts[name, "hung"] += 1
            log(id=trial["id"], status="hung")


def see(name, function, args, named, caller):
    objects = []
    values = [[key, encode(value, objects)] for key, value in [*(("", arg) for arg in args), *named.items()]]
    file, test, is_direct = test_of(caller)
    site = "%s %s" % (name, file)
    if objects:
        site += " %s %s" % (test, hashlib.sha256(json.dumps(values).encode()).hexdigest()[:12])
        counts[site] += 1
        site += " %d" % counts[site]
    if trials is None:
        counts[name, file, test] += 1
        if counts[name, file, test] <= LIMITS["callsOfTest"]:
            log(function=name, site=site, file=file, isDirect=is_direct, args=values)
    elif site in trials:
        run_trials(name, function, trials.pop(site), objects)
        if not trials:
            # The runner then stops, and still cleans up.
            raise KeyboardInterrupt


def watch(name):
    def decorate(function):
        def notice(args, named):
            counts[name] += 1
            if counts[name] > LIMITS["calls"] or getattr(state, "is_busy", False):
                return
            state.is_busy = True
            try:
                see(name, function, args, named, sys._getframe(2))
            except Exception:
                pass
            finally:
                state.is_busy = False

        def plain(*args, **named):
            notice(args, named)
            return function(*args, **named)

        async def awaited(*args, **named):
            notice(args, named)
            return await function(*args, **named)

        def generator(*args, **named):
            notice(args, named)
            return (yield from function(*args, **named))

        if not hasattr(sys, "addaudithook") or inspect.isasyncgenfunction(function):
            return function
        is_awaited, is_generator = inspect.iscoroutinefunction(function), inspect.isgeneratorfunction(function)
        wrapper = functools.wraps(function)(awaited if is_awaited else generator if is_generator else plain)
        wrapper.__signature__ = inspect.signature(function)
        return wrapper

    return decorate
