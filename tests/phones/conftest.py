import pytest

from screens.phone.phone import Phone


@pytest.fixture(autouse=True)
def any_pace(monkeypatch, request):
    """A test taps faster than a finger."""
    if "twenty_taps" not in request.node.name:
        monkeypatch.setattr(Phone, "is_too_quick", lambda phone: False)
