"""What the host can set, in the environment or in a ``.env`` file."""

from typing import Annotated, Literal, Self

from platformdirs import user_data_path
from pydantic import BeforeValidator, Field, NonNegativeInt, PositiveInt, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict, SettingsError

from bot.referee.limits import Limits


class BadSetting(Exception):
    """Its text names each bad setting, and never its value."""


def _default_url() -> str:
    return f"sqlite:///{user_data_path('hexarch') / 'hexarch.db'}"


def _upper(value: object) -> object:
    return value.upper() if isinstance(value, str) else value


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        env_nested_delimiter="__",
        extra="ignore",
        frozen=True,
        str_strip_whitespace=True,
    )

    discord_token: SecretStr | None = None
    database_url: str = Field(default_factory=_default_url, repr=False)
    shard_id: NonNegativeInt = 0
    shard_count: PositiveInt = 1
    computer_workers: PositiveInt = 1
    """How many computer players may think at once, each in a process of its own."""
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(_upper)] = "INFO"
    limits: Limits = Limits()
    """Set one as ``LIMITS__GAMES_PER_USER=50``."""

    @classmethod
    def load(cls) -> Self:
        """:raises BadSetting: when any is unusable."""
        try:
            settings = cls()
        except ValidationError as error:
            lines = [f"{'__'.join(map(str, bad['loc'])).upper()}: {bad['msg']}." for bad in error.errors()]
            raise BadSetting("\n".join(lines)) from None
        except SettingsError:
            raise BadSetting("LIMITS: set each limit by itself, as in LIMITS__GAMES_PER_USER=50.") from None
        except (OSError, UnicodeError):
            raise BadSetting("The .env file in this folder cannot be read as UTF-8 text.") from None
        if settings.shard_id >= settings.shard_count:
            raise BadSetting("SHARD_ID counts from 0, so it must be less than SHARD_COUNT.")
        return settings
