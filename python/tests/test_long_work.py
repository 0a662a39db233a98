"""Long work lets other threads run, shows progress, and heeds Ctrl-C."""

import _thread
import io
import signal
import sys
import threading

import pytest

import gridquest

ENDLESS = {
    "simulate": lambda: gridquest.simulate("dungeon", runs=10**12, progress=True),
    "sweep": lambda: gridquest.sweep("skirmish", {"goblins": [6, 7]}, runs=10**8, progress=True),
    "compare": lambda: gridquest.compare(
        "dungeon", versus={"player": "random"}, runs=10**8, progress=True
    ),
    "sensitivity": lambda: gridquest.sensitivity("skirmish", runs=10**8, progress=True),
    "tune": lambda: gridquest.tune(
        "skirmish", {"goblins": range(5, 20)}, 0.5, runs=10**8, progress=True
    ),
    "plan": lambda: gridquest.plan("dragons-hollow", 3, effort=10**8, progress=True),
    "solve": lambda: gridquest.solve("maze-chase", time_limit=10**4, progress=True),
}


class Watcher(io.StringIO):
    """Standard error, at which someone presses Ctrl-C on seeing some progress."""

    has_pressed = False

    def write(self, text):
        if (" games" in text or " states" in text) and not self.has_pressed:
            self.has_pressed = True
            threading.Thread(target=_thread.interrupt_main).start()
        return super().write(text)


@pytest.fixture(autouse=True)
def ctrl_c_raises():
    # A shell makes its background jobs ignore it.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize("job", ENDLESS)
def test_ctrl_c_stops_the_work_that_a_bar_shows(job, monkeypatch):
    monkeypatch.setattr(sys, "stderr", Watcher())
    with pytest.raises(KeyboardInterrupt) as caught:
        ENDLESS[job]()
    partial = caught.value.partial
    assert partial.stop == "interrupted" if job == "solve" else partial.partial
    assert not [thread for thread in threading.enumerate() if "gridquest" in thread.name]


def test_there_is_no_bar_in_a_log(capsys):
    assert gridquest.solve("maze-chase", time_limit=1.3).stop == "time"
    assert capsys.readouterr() == ("", "")
