"""Prints Storm's best chance of a win in a PRISM model, its states, and the process's status."""

import sys
from pathlib import Path

import stormpy
from stormpy import environments


def main(path: str) -> None:
    program = stormpy.parse_prism_program(path)
    properties = stormpy.parse_properties('Pmax=? [F "win"]', program)
    model = stormpy.build_model(program, properties)
    # Storm's default iteration promises nothing. Its sound one gives bounds, as gridquest does.
    result = stormpy.model_checking(
        model, properties[0], only_initial_states=True, environment=environments.sound()
    )
    chance = result[model.initial_states[0]]
    print(chance.lower, chance.upper, model.nr_states)
    print(Path("/proc/self/status").read_text())


if __name__ == "__main__":
    main(sys.argv[1])
