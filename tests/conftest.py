import gc
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

gc.set_threshold(50_000, 20, 20)  # The tests make many small tuples and few cycles.

# The same examples on every run. For a longer, random hunt: pytest --hypothesis-profile=deep
QUIET = {"deadline": None, "suppress_health_check": list(HealthCheck), "database": None}
settings.register_profile("seeded", max_examples=60, derandomize=True, **QUIET)
settings.register_profile("deep", max_examples=1500, **QUIET)
settings.load_profile("seeded")


@pytest.fixture
def public_models():
    """The folder that holds bnlearn/alarm.bif and the other public networks."""
    folder = Path(os.environ.get("PGMSYM_MODELS", "")) / "bnlearn"
    if "PGMSYM_MODELS" not in os.environ or not folder.is_dir():
        pytest.skip("PGMSYM_MODELS does not name a folder of public networks")
    return folder
