"""The ends of a process, and its forks. Each program runs in an interpreter of its own."""

import os
import subprocess
import sys

import pytest

PRELUDE = "import os, threading, time, sudoku_lab as lab\nEMPTY = '.' * 81\n"


def run(program):
    ended = subprocess.run(
        [sys.executable, "-c", PRELUDE + program], capture_output=True, text=True, timeout=60, check=False
    )
    assert ended.returncode == 0, ended.stderr
    return ended


@pytest.mark.parametrize(
    "call",
    [
        "lab.count(EMPTY, None)",
        "lab.count(EMPTY, None, threads=2)",
        "lab.count_batch([EMPTY] * 3, None)",
        "[lab.solve(EMPTY) for _ in iter(int, 1)]",
        "all(lab.solutions(EMPTY))",
        "lab.generate(clues=(17, 17), timeout=1e6)",
        "lab.bench('easy', [], functions={'mine': lab.solve}, rounds=60000, share=1e6)",
    ],
)
def test_the_interpreter_exits_while_a_daemon_thread_works(call):
    # A slow destructor keeps the shutdown going until the thread has asked for the interpreter.
    slow = "class Slow:\n    def __del__(self, sleep=time.sleep): sleep(0.2)\nslow = Slow()\n"
    daemon = (
        f"threading.Thread(target=eval, args=({call!r}, dict(lab=lab, EMPTY=EMPTY)), daemon=True).start()\n"
    )
    assert run(slow + daemon + "time.sleep(0.2)").stderr == ""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
def test_an_iterator_from_before_a_fork_raises_in_the_child_alone():
    program = """
grids = lab.solutions(EMPTY)
if os.fork() == 0:
    try:
        next(grids)
    except lab.Invalid as error:
        del grids
        print(error, next(lab.solutions('1.....2..3.....4')), flush=True)
    os._exit(0)
os.wait()
assert len({next(grids) for _ in range(1000)}) == 1000
"""
    printed = run(program).stdout
    assert "before a fork" in printed and "1243342143122134" in printed
