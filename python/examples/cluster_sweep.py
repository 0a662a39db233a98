"""Sweeps a setting on a Dask cluster: a local one, or the one whose scheduler you name.

python cluster_sweep.py [ADDRESS]      It needs gridquest[dask,pandas].
"""

import sys

from distributed import Client

import gridquest


def main(address: str | None = None) -> None:
    with Client(address) if address else Client(dashboard_address=None) as client:
        swept = gridquest.sweep(
            "skirmish", vary={"goblins": range(6, 13)}, runs=5000, seed=1, executor=client
        )
    print(swept.to_pandas()[["goblins", "win", "win_low", "win_high"]].to_string(index=False))


# Each local worker imports this file.
if __name__ == "__main__":
    main(*sys.argv[1:])
