"""The limits of Discord that simcord does not enforce, checked over every request that the bot made."""

import re

from bot.discord.messages import size

AUTOCOMPLETE_RESULT = 8


def check_request(request):
    body = request.json
    if request.method == "PUT" and request.path.endswith("/commands"):
        assert len(body) <= 100
        for command in body:
            assert check_command(command) <= 8000, command["name"]
    elif request.path.endswith("/threads"):
        assert 1 <= size(body["name"]) <= 100
    elif request.path.endswith("/callback") and body["type"] == AUTOCOMPLETE_RESULT:
        check_choices(body["data"]["choices"])
    elif isinstance(body, dict) and "content" in body:
        check_message(body)
        if request.path.startswith("/channels/") and request.method == "POST":
            assert body["enforce_nonce"]
            assert 1 <= len(body["nonce"]) <= 25


def check_command(command):
    """Check a command or an option, and give its share of the 8,000 characters."""
    assert re.fullmatch(r"[-_a-z0-9]{1,32}", command["name"])
    assert 1 <= size(command["description"]) <= 100, command["name"]
    assert command["description"] != "…", f"{command['name']} is not described"
    options, choices = command.get("options", []), command.get("choices", [])
    assert len(options) <= 25
    check_choices(choices)
    words = [command["name"], command["description"], *(f"{c['name']}{c['value']}" for c in choices)]
    return sum(map(size, words)) + sum(map(check_command, options))


def check_choices(choices):
    assert len(choices) <= 25
    for choice in choices:
        assert 1 <= size(choice["name"]) <= 100
        assert size(str(choice["value"])) <= 100


def check_message(body):
    content = body["content"] or ""
    assert size(content) <= 2000
    assert sum(size(embed.get("description", "")) for embed in body.get("embeds", [])) <= 6000
    assert body["allowed_mentions"]["parse"] == []
    assert not body["allowed_mentions"].get("roles")
    assert len(pings(body)) <= 100
    assert all(f"<@{user}>" in content for user in pings(body))
    assert len(body.get("attachments", [])) <= 10
    for attachment in body.get("attachments", []):
        assert size(attachment.get("description", "")) <= 1024
        assert attachment.get("description") or not attachment["filename"].endswith((".png", ".gif"))
    assert len(body.get("components", [])) <= 5
    for row in body.get("components", []):
        assert 1 <= len(row["components"]) <= 5
        for button in row["components"]:
            assert 1 <= size(button["label"]) <= 80
            assert 1 <= size(button["custom_id"]) <= 100


def pings(body):
    """Who a message notifies. Simcord's own `mentions` ignores `allowed_mentions`."""
    return [int(user) for user in body["allowed_mentions"].get("users", [])]
