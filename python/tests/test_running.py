"""Threads, signals, warnings, progress and memory."""

import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import eigenweave as ew
from eigenweave import _core


def test_a_signal_stops_the_fit_at_its_next_report(roll):
    stages = {}

    def interrupt(*_):
        raise KeyboardInterrupt

    # The callback is C code, so the interpreter gets no chance of its own to run the handler.
    context = _core.Context(progress=stages.__setitem__)
    samples = _core.Input(np.random.default_rng(0).normal(size=(10_000, 30)))
    earlier = signal.signal(signal.SIGVTALRM, interrupt)
    with pytest.raises(KeyboardInterrupt):
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.02)
        _core.fit("isomap", {}, [samples], context)
    signal.signal(signal.SIGVTALRM, earlier)
    assert "model" not in stages
    _core.fit("isomap", {}, [_core.Input(roll)], context)
    assert "model" in stages


def test_other_threads_run_during_a_fit():
    samples = _core.Input(np.random.default_rng(0).normal(size=(2000, 10)))
    stages, seen, begin = {}, [], threading.Event()
    watcher = threading.Thread(target=lambda: begin.wait() and seen.append(set(stages)))
    watcher.start()
    earlier = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # The watcher now runs only when the GIL is given up.
    begin.set()
    _core.fit("isomap", {}, [samples], _core.Context(progress=stages.__setitem__))
    sys.setswitchinterval(earlier)
    watcher.join()
    assert "model" in stages.keys() - seen[0]


def test_one_model_serves_several_threads(roll):
    model = ew.Isomap().fit(roll)
    with ThreadPoolExecutor(4) as pool:
        parts = list(pool.map(model.transform, np.split(roll + 0.1, 8)))
    np.testing.assert_allclose(np.vstack(parts), model.transform(roll + 0.1))


def test_notes_are_warnings_at_the_callers_line(roll):
    with pytest.warns(ew.Note, match="pieces") as caught:
        model = ew.Isomap(n_neighbors=8).fit(np.vstack([roll, roll + 1000]))
    assert [str(warning.message) for warning in caught] == model.report_["notes"]
    assert caught[0].filename == __file__


def test_only_verbose_prints(roll, capfd):
    ew.Isomap().fit(roll)
    assert capfd.readouterr() == ("", "")
    ew.Isomap(verbose=True).fit(roll)
    assert "neighbors" in capfd.readouterr().err


def test_a_job_beyond_the_limit_is_a_memory_error():
    with pytest.raises(MemoryError, match="landmarks"):
        ew.Isomap(memory_limit=1e6).fit(np.random.default_rng(0).normal(size=(3000, 3)))


def test_random_state_seeds_the_landmarks(roll):
    def axes(random_state):
        return ew.Isomap(landmarks=30, random_state=random_state).fit_transform(roll)

    assert np.array_equal(axes(None), axes(0))
    assert np.array_equal(axes(np.random.RandomState(1)), axes(np.random.RandomState(1)))
    assert not np.allclose(axes(0), axes(1))
