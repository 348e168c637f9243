"""How many seeded cases a test tries: enough to be quick, or with THOROUGH=1, as in CI, all of them."""

import os


def many(quick, thorough):
    return thorough if os.environ.get("THOROUGH") else quick
