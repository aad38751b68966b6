import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test sees the user's own folder."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("REFEREE_HOME", str(folder))
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "yes")  # nor the user's desktop
    monkeypatch.setenv("REFEREE_VOICE", "system")  # far quicker; the natural voice's tests unset it
    return folder
