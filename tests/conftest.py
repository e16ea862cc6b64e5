import signal
from collections import Counter

import pytest

# A shell starts a background job with Ctrl-C ignored, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    cases = Counter()
    for item in items:
        if item.get_closest_marker("sampled"):
            if cases[item.function] % 4:
                item.add_marker("slow")
            cases[item.function] += 1
