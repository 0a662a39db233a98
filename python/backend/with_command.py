"""The build backend: maturin's, with the `gridquest` command added to each wheel.

maturin builds a module or a program, but not both. It does pack a data folder, whose scripts pip
puts on the PATH. So the command is the real program, and starts no Python.
"""

import argparse
import json
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import maturin
from maturin import build_sdist, prepare_metadata_for_build_wheel

__all__ = ["build_editable", "build_sdist", "build_wheel", "prepare_metadata_for_build_wheel"]

# maturin looks for the module's name, with this ending.
DATA = Path("gridquest._native.data")

Config = Mapping[str, Any] | None


def build_wheel(
    wheel_directory: str, config_settings: Config = None, metadata_directory: str | None = None
) -> str:
    with _command_in_data(config_settings):
        return maturin.build_wheel(wheel_directory, config_settings, metadata_directory)


def build_editable(
    wheel_directory: str, config_settings: Config = None, metadata_directory: str | None = None
) -> str:
    with _command_in_data(config_settings):
        return maturin.build_editable(wheel_directory, config_settings, metadata_directory)


@contextmanager
def _command_in_data(config: Config) -> Iterator[None]:
    command = _build_command(config)
    (DATA / "scripts").mkdir(parents=True, exist_ok=True)
    try:
        shutil.copy(command, DATA / "scripts")
        yield
    finally:
        shutil.rmtree(DATA)


def _build_command(config: Config) -> str:
    """Builds it for the profile and the target that maturin is given, and returns its path."""
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("--profile", default="release")
    parser.add_argument("--target")
    wanted, _ = parser.parse_known_args(maturin.get_maturin_pep517_args(config))
    cargo = ["cargo", "build", "--locked", "--bin=gridquest", f"--profile={wanted.profile}"]
    # With both packages named, dependencies get the module's features too, and are built once.
    cargo += ["--package=gridquest", "--package=gridquest-python"]
    cargo += [f"--target={wanted.target}"] if wanted.target else []
    cargo += ["--message-format=json-render-diagnostics"]
    built = subprocess.run(cargo, check=True, stdout=subprocess.PIPE).stdout
    paths: list[str | None] = [json.loads(line).get("executable") for line in built.splitlines()]
    return next(path for path in paths if path)
