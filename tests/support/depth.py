"""How many seeded cases a test tries: enough to be quick, or with THOROUGH=1, as in CI, all of them."""

import os

THOROUGH = bool(os.environ.get("THOROUGH"))


def many(quick, thorough):
    return thorough if THOROUGH else quick
