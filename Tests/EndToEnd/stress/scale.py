"""`make test` runs these in a short form, and `make stress` in full."""

import os

IS_FULL = os.environ.get("STRESS") == "1"


def pick(short, full):
    return full if IS_FULL else short


def kill_count(short, full):
    """STRESS_KILLS sets it for every test."""
    return int(os.environ.get("STRESS_KILLS", pick(short, full)))
