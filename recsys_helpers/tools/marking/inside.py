"""The part of marking that runs inside the student's kernel."""

import ast
import json
import sys
from typing import Any

import numpy as np

import recsys_helpers as rh
from recsys_helpers.exercises import check, hint, progress, questions
from recsys_helpers.exercises.checking import judge_in
from recsys_helpers.exercises.question import Status, is_blank

# An expression for this module that does not depend on the notebook's variables.
HERE = f"__import__('sys').modules[{__name__!r}]"

_shell: Any = None
_typed: dict[str, Any] = {}


class _Rewrite(ast.NodeTransformer):
    """Turns `check("1.2", x)` into a note of x, whatever `check` has been defined to be.

    Also keeps a leftover `answer_1_2 = ...` from wiping out an answer given further up.
    """

    def __init__(self, numbers: list[str]) -> None:
        self.names = {number: questions.answer_name(number) for number in numbers}

    def visit_Assign(self, line: ast.Assign) -> ast.AST:
        match line:
            case ast.Assign([ast.Name(name)], ast.Constant(value)) if value is ...:
                if name in self.names.values():
                    return ast.parse(f"{name} = globals().get({name!r}, ...)").body[0]
        return self.generic_visit(line)

    def visit_Call(self, call: ast.Call) -> ast.AST:
        self.generic_visit(call)
        match call:
            case ast.Call(ast.Name("check"), [ast.Constant(str(number)), *answer]):
                if [ast.unparse(part) for part in answer] == [self.names.get(number)]:
                    return ast.Constant(None)  # the named answer is judged in any case
                if number in self.names:
                    call.func = ast.parse(f"{HERE}.note", mode="eval").body
        return call


def prepare(shell: Any, numbers: list[str]) -> None:
    global _shell
    _shell = shell
    shell.ast_transformers.append(_Rewrite(numbers))
    shell.ask_exit = lambda: None  # exit() would end the kernel during some later, innocent cell
    # A cell that leaves these closed would stop the kernel from ever replying again.
    streams = {"stdout": sys.stdout, "stderr": sys.stderr}
    shell.events.register("post_execute", lambda: vars(sys).update(streams))
    shell.run_line_magic("xmode", "Minimal")
    # The cell of imports may have been deleted.
    shell.user_ns.update(np=np, rh=rh, check=check, hint=hint, progress=progress)


def note(number: str, answer: Any) -> None:
    if not is_blank(answer):
        _typed[number] = answer


def verdict(number: str) -> str:
    """As JSON, the verdict on the named answer or, if that is blank, on one typed into check."""
    found = judge_in(_shell.user_ns, number)
    if found.status is Status.UNANSWERED and number in _typed:
        found = questions.find(number).judge(_typed[number])
    return json.dumps(found)
