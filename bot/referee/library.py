"""The scenarios that a server can play: the built-in ones, and its own uploads."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache

from sqlmodel import Session, col, select

import scenarios
from bot.referee.office import Desk
from bot.referee.values import Caller, Entry, Uploaded
from bot.store.database import locked
from bot.store.tables import ServerRow, UploadRow
from engine.game import Refusal
from engine.scenario import Scenario
from engine.spelling import did_you_mean, listed, quoted, slug

ID = re.compile(r"[\w-]{1,40}")


def resolve(session: Session, guild_id: int, name: str, options: Iterable[str]) -> Scenario:
    """The scenario that a user names. The name is never taken as a path."""
    with _refusing():
        if slug(name) in _built_in():
            return _parse_built_in(slug(name), tuple(options))
        files: dict[str, bytes] = {}
        upload: UploadRow | None = _find(session, guild_id, name)
        while upload and upload.id not in files:
            files[upload.id] = upload.data
            upload = session.get(UploadRow, (guild_id, upload.extends)) if upload.extends else None
        return _parse_upload(tuple(files.items()), tuple(options))


class Library(Desk):
    def entries(self, caller: Caller) -> list[Entry]:
        """The built-in scenarios, then the server's own."""
        with self.office.read() as session:
            return _entries(session, caller.guild_id)

    def show(self, caller: Caller, name: str, options: Iterable[str] = ()) -> Scenario:
        with self.office.read() as session:
            return resolve(session, caller.guild_id, name, options)

    def download(self, caller: Caller, name: str) -> bytes:
        """The file, byte for byte."""
        with self.office.read() as session:
            if slug(name) in _built_in():
                return scenarios.source(name)
            return _find(session, caller.guild_id, name).data

    def upload(self, caller: Caller, name: str, data: bytes) -> Uploaded:
        """Check a file and keep it under *name*, which may be the file's own. Running games keep theirs."""
        id_ = slug(name).removesuffix(".toml")
        if not ID.fullmatch(id_):
            raise Refusal(f"{quoted(name)} cannot name a scenario. Use at most 40 letters, digits and hyphens.")
        if id_ in _built_in():
            raise Refusal(f"{quoted(id_)} is a built-in scenario. Give yours another name.")
        with self.office.read() as session, _refusing():  # Checking is slow, so it holds no lock.
            self._require_place(session, caller, id_)
            self.office.spend(caller.user_id, "uploads")
            bases: list[str] = []

            def shelf(base: str) -> bytes | None:
                bases.append(base)
                return data if base == id_ else _on_shelf(session, caller.guild_id, base)

            scenario, options, warnings = scenarios.check(data, shelf=shelf)
        with self.office.write() as session:
            locked(session, ServerRow, id=caller.guild_id)
            replaced = self._require_place(session, caller, id_)
            session.merge(
                UploadRow(
                    guild_id=caller.guild_id,
                    id=id_,
                    title=scenario.title,
                    rules=scenario.rules,
                    options=options,
                    extends=bases[0] if bases else None,
                    user_id=caller.user_id,
                    data=data,
                )
            )
        entry = Entry(id_, scenario.title, scenario.rules, options, uploaded=True)
        return Uploaded(entry, scenario, tuple(map(scenarios.describe, warnings)), replaced)

    def remove(self, caller: Caller, name: str) -> None:
        if slug(name) in _built_in():
            raise Refusal(f"{quoted(slug(name))} is built in, and cannot be removed.")
        with self.office.write() as session:
            upload = _find(session, caller.guild_id, name)
            _require_owner(caller, upload)
            heirs = select(UploadRow.id).where(UploadRow.guild_id == caller.guild_id)
            if heir := session.exec(heirs.where(UploadRow.extends == upload.id)).first():
                raise Refusal(f"{quoted(heir)} extends {quoted(upload.id)}. Remove that one first.")
            session.delete(upload)

    def anyone_uploads(self, caller: Caller) -> bool:
        with self.office.read() as session:
            return _anyone_uploads(session, caller.guild_id)

    def let_anyone_upload(self, caller: Caller, allowed: bool) -> None:
        if not caller.manager:
            raise Refusal("Changing who may upload needs the Manage Server permission.")
        with self.office.write() as session:
            locked(session, ServerRow, id=caller.guild_id).anyone_uploads = allowed

    def _require_place(self, session: Session, caller: Caller, id_: str) -> bool:
        """Refuse an upload that is not allowed, and say whether it would replace one."""
        if not (caller.manager or _anyone_uploads(session, caller.guild_id)):
            raise Refusal("Uploading a scenario needs the Manage Server permission in this server.")
        if upload := session.get(UploadRow, (caller.guild_id, id_)):
            _require_owner(caller, upload)
            return True
        limit = self.office.limits.uploads_per_server
        if sum(entry.uploaded for entry in _entries(session, caller.guild_id)) >= limit:
            raise Refusal(f"This server has {limit} uploaded scenarios, which is the limit. Remove one first.")
        return False


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except scenarios.ScenarioError as error:
        raise Refusal(str(error)) from None


@cache
def _built_in() -> dict[str, Entry]:
    return {listing.id: Entry(*listing, uploaded=False) for listing in scenarios.built_in()}


@lru_cache(maxsize=64)
def _parse_built_in(id_: str, options: tuple[str, ...]) -> Scenario:
    return scenarios.parse(scenarios.source(id_), options)


@lru_cache(maxsize=16)
def _parse_upload(files: tuple[tuple[str, bytes], ...], options: tuple[str, ...]) -> Scenario:
    """The first file, which extends the next, and so on. Autocomplete asks for it at every key."""
    return scenarios.parse(files[0][1], options, shelf=dict(files).get)


def _entries(session: Session, guild_id: int) -> list[Entry]:
    uploads = session.exec(
        select(UploadRow.id, UploadRow.title, UploadRow.rules, UploadRow.options)
        .where(UploadRow.guild_id == guild_id)
        .order_by(col(UploadRow.id))
    )
    return [*_built_in().values(), *(Entry(*upload, uploaded=True) for upload in uploads)]


def _on_shelf(session: Session, guild_id: int, id_: str) -> bytes | None:
    upload = session.get(UploadRow, (guild_id, id_))
    return upload.data if upload else None


def _find(session: Session, guild_id: int, name: str) -> UploadRow:
    if ID.fullmatch(slug(name)) and (upload := session.get(UploadRow, (guild_id, slug(name)))):
        return upload
    ids = [entry.id for entry in _entries(session, guild_id)]
    hint = did_you_mean(name, ids) or f" Some that this server has: {listed(ids[:12])}."
    raise Refusal(f"There is no scenario {quoted(name)}.{hint}")


def _anyone_uploads(session: Session, guild_id: int) -> bool:
    server = session.get(ServerRow, guild_id)
    return bool(server and server.anyone_uploads)


def _require_owner(caller: Caller, upload: UploadRow) -> None:
    if not caller.manager and upload.user_id != caller.user_id:
        raise Refusal(f"Only its uploader, or somebody with Manage Server, can change {quoted(upload.id)}.")
