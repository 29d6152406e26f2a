"""The container's health check."""

import time

from bot import health


def test_a_bot_is_healthy_only_while_it_beats(tmp_path, monkeypatch):
    monkeypatch.setattr(health, "_heartbeat", lambda: tmp_path / "cache" / "heartbeat")
    assert not health.is_healthy()
    health.beat()
    assert health.is_healthy()
    later = time.time() + health.MAX_SILENCE + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert not health.is_healthy()
