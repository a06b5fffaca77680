"""Where the referee keeps its files."""

import os
from pathlib import Path


def home() -> Path:
    if chosen := os.environ.get("REFEREE_HOME"):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("table-referee", appauthor=False)
