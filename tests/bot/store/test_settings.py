"""Settings, as hosts write them."""

import pytest

from bot.settings import BadSetting, Settings


@pytest.fixture(autouse=True)
def _bare_environment(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)


def test_nothing_need_be_set(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "")
    settings = Settings.load()
    assert settings.discord_token is None
    assert settings.database_url.startswith("sqlite:///")


def test_a_dot_env_file_is_read_as_editors_save_it_and_secrets_stay_hidden(tmp_path, monkeypatch):
    lines = ["DISCORD_TOKEN = hunter2 ", "DATABASE_URL=postgres://u:hunter2@h/d", "log_level=debug", "OTHER=1"]
    (tmp_path / ".env").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    monkeypatch.setenv("LIMITS__GAMES_PER_USER", "3")
    settings = Settings.load()
    assert (settings.discord_token.get_secret_value(), settings.log_level) == ("hunter2", "DEBUG")
    assert (settings.limits.games_per_user, settings.limits.games_per_server) == (3, 500)
    assert "hunter2" not in repr(settings)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SHARD_COUNT", "hunter2"),
        ("SHARD_ID", "1"),
        ("LIMITS", "hunter2"),
        ("LIMITS__REPLAYS", "0"),
        ("LIMITS__REPLAY", "5"),
        ("LIMITS__KEEP_FINISHED_DAYS", "999999999"),
    ],
)
def test_a_bad_setting_is_named_but_not_quoted(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(BadSetting, match=name) as caught:
        Settings.load()
    assert "hunter2" not in str(caught.value)
