"""Checks over every request that the bot made: Discord's limits that simcord does not enforce, and our own rules."""

from benchmarks.loopback.limits import in_choices, in_commands, in_message
from bot.discord.messages import size

AUTOCOMPLETE_RESULT = 8


def check_request(request):
    body = request.json
    if request.method == "PUT" and request.path.endswith("/commands"):
        assert not list(in_commands(body))
        for command in body:
            assert characters_in(command) <= 8000, command["name"]
    elif request.path.endswith("/threads"):
        assert 1 <= size(body["name"]) <= 100
    elif request.path.endswith("/callback") and body["type"] == AUTOCOMPLETE_RESULT:
        assert not list(in_choices(body["data"]["choices"]))
    elif isinstance(body, dict) and "content" in body:
        check_message(body)
        if request.path.startswith("/channels/") and request.method == "POST":
            assert body["enforce_nonce"]
            assert body["nonce"]


def characters_in(command):
    """A command's or an option's share of the 8,000 characters."""
    assert command["description"] != "…", f"{command['name']} is not described"
    words = [command["name"], command["description"], *(f"{c['name']}{c['value']}" for c in command.get("choices", []))]
    return sum(map(size, words)) + sum(map(characters_in, command.get("options", [])))


def check_message(body):
    attachments = body.get("attachments", [])
    # Simcord's record of a request has the files' names but not their bytes.
    assert not list(in_message(body, {str(place): b"?" for place in range(len(attachments))}))
    assert body["allowed_mentions"]["parse"] == []
    assert not body["allowed_mentions"].get("roles")
    assert all(f"<@{user}>" in (body["content"] or "") for user in pings(body))
    assert all(each.get("description") for each in attachments if each["filename"].endswith((".png", ".gif")))


def pings(body):
    """Who a message notifies. Simcord's own `mentions` ignores `allowed_mentions`."""
    return [int(user) for user in body["allowed_mentions"].get("users", [])]
