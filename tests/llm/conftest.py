import contextlib

import pytest

from tests.providers import provider


@pytest.fixture(params=["openai", "anthropic"])
def serve(request):
    """Starts a server of each protocol."""
    with contextlib.ExitStack() as stack:
        yield lambda think: stack.enter_context(provider(request.param, think))
