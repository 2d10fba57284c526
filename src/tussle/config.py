"""The host's settings, from the environment or from `.env` in the working folder."""

from pathlib import Path
from typing import Annotated, Literal, Self

from platformdirs import user_data_path
from pydantic import (
    BeforeValidator,
    Field,
    NonNegativeInt,
    PositiveInt,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from tussle.errors import Refusal

LogLevel = Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)]


def data_folder() -> Path:
    return user_data_path("tussle", appauthor=False)


def _default_database_url() -> str:
    return f"sqlite:///{data_folder() / 'tussle.sqlite3'}"


class Config(BaseSettings):
    """`.env.example` explains each setting."""

    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore", frozen=True
    )

    discord_token: SecretStr | None = None
    database_url: str = Field(default_factory=_default_database_url, repr=False)
    rulesets_dir: Path | None = None
    message_content: bool = True
    shard_ids: Annotated[list[NonNegativeInt] | None, NoDecode] = None
    shard_count: PositiveInt | None = None
    log_level: LogLevel = "INFO"

    @field_validator("*", mode="before")
    @classmethod
    def _trim(cls, value: object) -> object:
        return value.strip() if isinstance(value, str) else value

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        return value.strip("[] ").replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("rulesets_dir")
    @classmethod
    def _expand_home(cls, folder: Path | None) -> Path | None:
        return folder and folder.expanduser()

    @model_validator(mode="after")
    def _shards_agree(self) -> Self:
        if self.shard_ids is None:
            return self
        if self.shard_count is None:
            raise Refusal("SHARD_IDS needs SHARD_COUNT: the number of shards over all processes.")
        repeated = len(set(self.shard_ids)) < len(self.shard_ids)
        if not self.shard_ids or repeated or max(self.shard_ids) >= self.shard_count:
            raise Refusal(f"SHARD_IDS must list different numbers from 0 to {self.shard_count - 1}.")
        return self


def load_config() -> Config:
    try:
        return Config()
    except ValidationError as error:
        # Only names and reasons: a value may be a secret pasted on the wrong line.
        problems = (f"{str(problem['loc'][0]).upper()}: {problem['msg']}." for problem in error.errors())
        raise Refusal(f"Check .env or the environment. {' '.join(problems)}") from None
    except UnicodeDecodeError:
        raise Refusal(".env is not UTF-8 text. Save it again with the encoding UTF-8.") from None
    except OSError as error:
        raise Refusal(f"Cannot read .env: {error.strerror}.") from None
