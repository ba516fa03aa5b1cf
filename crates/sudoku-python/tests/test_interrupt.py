"""Each of these calls would never end. Another Python thread can stop it only if the GIL is released."""

import _thread
import faulthandler
import math
import signal
import threading
import time

import numpy
import pytest

import sudoku_lab as lab

EMPTY = "." * 81
UNSOLVABLE = lab.load("unsolvable")[0]
ENDLESS = {"sets": {"empty": [EMPTY]}, "task": "count", "limit": None, "timeout": 1e6, "share": math.inf}


def spin(_puzzle):
    while True:
        time.sleep(0.01)


@pytest.mark.parametrize(
    "call",
    [
        *[lambda name=name: lab.count(EMPTY, None, backend=name) for name in ("auto", "dlx", "sat", "milp")],
        lambda: lab.count(EMPTY, None, threads=2),
        lambda: lab.solve_batch([UNSOLVABLE] * 10_000, "anneal"),
        lambda: lab.count_batch([EMPTY] * 3, None),
        lambda: lab.count_batch(numpy.zeros((3, 81), int), None),
        lambda: lab.generate(clues=(17, 17), timeout=1e6),
        lambda: lab.generate_batch(10**7),
        lambda: lab.rate_batch(lab.load("hard") * 10_000),
        lambda: list(lab.solutions(EMPTY)),
        lambda: lab.solve("." * 625, "milp"),
        lambda: lab.read(EMPTY).with_predicate("slow", [0, 1], lambda *digits: spin(digits)),
        lambda: lab.read(EMPTY).with_steps("slow", [0, 1], 0, lambda *arguments: spin(arguments)),
        lambda: lab.posterior(EMPTY, 10**30),
        lambda: lab.bench(backends="dlx", **ENDLESS),
        lambda: lab.bench(backends=[], functions={"spin": spin}, **ENDLESS),
        lambda: lab.bench(backends=[], batch_functions={"spin": spin}, **ENDLESS),
    ],
)
def test_ctrl_c_stops_it(call):
    # A call that is deaf would hang the tests, so end them instead.
    faulthandler.dump_traceback_later(60, exit=True)
    # A job in a shell's background starts with Ctrl-C ignored.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.2, _thread.interrupt_main)
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            call()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, inherited)
        faulthandler.cancel_dump_traceback_later()
