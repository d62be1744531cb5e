"""Calls a solution. The judge appends the lines that describe the problem, and that call `main`."""

from __future__ import annotations

import json
import os
import re
import sys
from typing import Any

# The built-ins come last so that `pow` is theirs, and then the modules so that `bisect` is one.
PRELUDE = """
from typing import *
from string import *
from re import *
from datetime import *
from collections import *
from heapq import *
from bisect import *
from copy import *
from math import *
from random import *
from itertools import *
from functools import *
from operator import *
from io import *
from sys import *
from json import *
from builtins import abs, compile, open, pow
import bisect, collections, copy, datetime, functools, heapq, io, itertools, json, math, operator, random, re, string, sys
"""
# It takes longer to import than all of those, so only a solution that has one of its names waits.
STATISTICS = rb"statistics|mean|median|mode\b|quantiles|stdev|variance|correlation|NormalDist"

KIND = FILE = NODES = ""
# Each one's name in the solution, the types of its parameters, and that of its answer.
FUNCTIONS: dict[str, tuple[str, list[tuple[str, int]], tuple[str, int]]] = {}
# A list is read and written as a tree whose nodes have one link.
LINKS = {"ListNode": ["next"], "TreeNode": ["left", "right"]}

# The first nodes that were read. A later value may name one of them.
first_nodes: list[Any] = []
solution = sys.modules["solution"] = type(sys)("solution")
encode = json.JSONEncoder(separators=(",", ":"), default=list).encode


def without_driver(kind: type[BaseException], error: BaseException, trace: Any) -> None:
    while trace.tb_next and not trace.tb_frame.f_code.co_filename.endswith("/" + FILE):
        trace = trace.tb_next
    sys.__excepthook__(kind, error.with_traceback(trace), trace)


def read(value: Any, scalar: str, depth: int) -> Any:
    if scalar != "double" and scalar not in LINKS:
        return value
    if depth:
        return [read(item, scalar, depth - 1) for item in value]
    if scalar == "double":
        return float(value)
    if isinstance(value, int):
        return next(node for node in first_nodes if node is not None and node.val == value)
    make, links = getattr(solution, scalar), LINKS[scalar]
    nodes = [None if item is None else make(item) for item in value]
    if not first_nodes:
        first_nodes.extend(nodes)
    children = iter(nodes)
    root = next(children, None)
    for node in nodes:
        if node is not None:
            for link in links:
                setattr(node, link, next(children, None))
    return root


def has_cycle(root: Any, links: list[str]) -> bool:
    """Brent's method, down each path from the root. Two parents may share a child."""
    pending = [(root, None, 1)]
    while pending:
        node, mark, depth = pending.pop()
        if node is mark:
            return True
        if depth & (depth - 1) == 0:
            mark = node
        for link in links:
            child = getattr(node, link)
            if child is not None:
                pending.append((child, mark, depth + 1))
    return False


def plain(value: Any, scalar: str, depth: int) -> Any:
    """With a list in place of each node."""
    if scalar not in LINKS:
        return None if scalar == "void" else value
    if depth:
        if not hasattr(value, "__iter__"):
            return str(value)
        return [plain(item, scalar, depth - 1) for item in value]
    if KIND == "cycle" and scalar == "ListNode":
        places = (place for place, node in enumerate(first_nodes) if node is value)
        return next(places, -1 if value is None else "a new node")
    if value is None:
        return None if KIND == "node" else []
    if not hasattr(value, "val"):
        return "a " + type(value).__name__
    if KIND == "node":
        return value.val
    links = LINKS[scalar]
    if has_cycle(value, links):
        return "cycle"
    nodes = [value]
    for node in nodes:
        if node is not None:
            for link in links:
                nodes.append(getattr(node, link))
    while nodes[-1] is None:
        nodes.pop()
    return [None if node is None else node.val for node in nodes]


def call(owner: Any, label: str, values: list[Any]) -> tuple[Any, str]:
    """What it returns, and its answer as JSON."""
    name, parameters, answer = FUNCTIONS[label]
    place = values.pop() if KIND == "cycle" else -1
    values[:] = [read(value, *kind) for value, kind in zip(values, parameters)]
    if place >= 0:
        first_nodes[-1].next = first_nodes[place]
    result = getattr(owner, name)(*values)
    if KIND == "prefix":
        return result, f"{encode(result)}, {encode(plain(values[0], *answer))}"
    return result, encode(plain(values[0] if KIND == "void" else result, *answer))


def main() -> None:
    sys.excepthook = without_driver
    out = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    sys.setrecursionlimit(10**6)
    lines = [json.loads(line) for line in sys.stdin.buffer if line.strip()]

    path = os.path.join(os.path.dirname(__file__), FILE)
    with open(path, "rb") as file:
        text = file.read()
    if re.search(STATISTICS, text):
        exec("from statistics import *; import statistics", vars(solution))  # noqa: S102
    exec(PRELUDE + NODES, vars(solution))  # noqa: S102
    code = compile(text, path, "exec", dont_inherit=True)
    exec(code, vars(solution))  # noqa: S102
    if KIND == "class":
        calls = zip(*lines)
        instance, first = call(solution, *next(calls))
        answer = "[" + ",".join([first] + [call(instance, *later)[1] for later in calls]) + "]"
    else:
        [(label, (name, _, _))] = FUNCTIONS.items()
        is_method = hasattr(getattr(solution, "Solution", None), name)
        _, answer = call(solution.Solution() if is_method else solution, label, lines)
    with out:
        print(answer, file=out)
