"""Work on an executor gives what one machine does."""

import multiprocessing
import os
import signal
import threading
import time
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from distributed import Client
from support import FAULTY

import gridquest

JOBS = {
    "simulate": lambda **more: gridquest.simulate("dragons-hollow", survey=True, **more),
    "best": lambda **more: gridquest.simulate("frozen-lake", player="best", **more),
    "sweep": lambda **more: gridquest.sweep("skirmish", vary={"goblins": range(6, 9)}, **more),
    "compare": lambda **more: gridquest.compare(
        "taxi", "cliff-walking", versus={"skid": 0.2}, objective="reward", **more
    ),
    "sensitivity": lambda **more: gridquest.sensitivity("starter", **more),
}


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with Client(host="127.0.0.1", **options) as client:
        yield client


@pytest.fixture(scope="module")
def processes():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        yield pool


@pytest.fixture
def threads():
    with ThreadPoolExecutor(2) as pool:
        yield pool


def as_bytes(result):
    return result.to_json(), str(result), result.to_html()


@pytest.mark.parametrize("job", JOBS)
@pytest.mark.parametrize("executor", ["client", "processes", "threads"])
def test_the_answer_is_one_machines(job, executor, request):
    spread = JOBS[job](runs=503, seed=1, executor=request.getfixturevalue(executor), shards=7)
    assert as_bytes(spread) == as_bytes(JOBS[job](runs=503, seed=1))


def test_few_runs_and_a_drawn_seed(threads):
    spread = JOBS["sweep"](runs=3, executor=threads)
    assert spread == JOBS["sweep"](runs=3, seed=spread.seed)


def test_a_worker_needs_no_file(client, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cave.toml").write_text(gridquest.load("starter").text)
    assert not any(client.run(os.path.exists, "cave.toml").values())
    spread = gridquest.simulate("cave.toml", runs=99, seed=1, executor=client)
    assert spread == gridquest.simulate("cave.toml", runs=99, seed=1)


def test_a_fault_on_a_worker_comes_back_with_its_run(client):
    def fault(**more):
        with pytest.raises(gridquest.FaultError, match="zero") as caught:
            gridquest.sweep(quest, {"other": [1, 2]}, runs=10**4, seed=2, **more)
        return caught.value

    quest = gridquest.loads(FAULTY)
    spread = fault(executor=client)
    assert (str(spread), spread.run > 10**4 / 64) == (str(fault()), True)
    with pytest.raises(gridquest.FaultError):
        gridquest.play(quest, seed=spread.seed, run=spread.run).finish()


def test_a_sweep_survives_the_death_of_a_worker(client):
    worker, pid = next(iter(client.run(os.getpid).items()))
    # Frozen, it keeps the shards that it is given, so the sweep cannot end before it dies.
    was_busy = []

    def kill_it_midway():
        deadline = time.monotonic() + 60
        while not client.processing()[worker] and time.monotonic() < deadline:
            time.sleep(0.01)
        was_busy.append(bool(client.processing()[worker]))
        os.kill(pid, signal.SIGKILL)

    os.kill(pid, signal.SIGSTOP)
    killer = threading.Thread(target=kill_it_midway)
    killer.start()
    spread = JOBS["sweep"](runs=2000, seed=1, executor=client)
    killer.join()
    assert was_busy == [True]
    assert as_bytes(spread) == as_bytes(JOBS["sweep"](runs=2000, seed=1))


def test_bad_work_is_refused_before_any_is_sent():
    with ThreadPoolExecutor() as closed:
        pass
    for keywords, words in [
        ({"runs": None}, "give `runs`"),
        ({"shards": 0}, "`shards`"),
        ({"executor": "tcp://scheduler"}, "must be a Dask client"),
        ({"vary": {"skid": [2]}}, "skid=2"),
    ]:
        usual = {"vary": {"skid": [0]}, "runs": 9, "executor": closed}
        with pytest.raises((ValueError, TypeError), match=words):
            gridquest.sweep("taxi", **usual | keywords)


def test_an_executors_failure_is_raised_and_the_rest_is_cancelled():
    class Failing(ThreadPoolExecutor):
        futures = ()

        def submit(self, *arguments):
            future = Future()
            if not self.futures:
                future.set_exception(MemoryError("the worker is full"))
            self.futures += (future,)
            return future

    with Failing() as pool, pytest.raises(MemoryError, match="the worker is full"):
        gridquest.simulate("starter", runs=100, executor=pool, shards=4)
    assert [future.cancelled() for future in pool.futures] == [False, True, True, True]
