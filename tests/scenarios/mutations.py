"""Seeded damage to scenario files."""

import json
import tomllib

ODD_VALUES = (0, -1, 1, 2, 99, 10**6, 1.5, True, False, "", "x", "A1", "I13", "Z99", [], {}, [[]], [{}])


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{as_toml(key)} = {as_toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def slots(value):
    """Every (container, key) in the data."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


def mutate_data(source, rng):
    """Valid TOML, with one or two of its values or keys dropped, replaced or borrowed from elsewhere."""
    data = tomllib.loads(source.decode())
    for _ in range(rng.choice([1, 1, 2])):
        everywhere = list(slots(data))
        # By depth first, or nearly every change would fall on a long list of hexes.
        holder = rng.choice(list({id(holder): holder for holder, _ in everywhere}.values()))
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        donor, donor_key = rng.choice([(h, k) for h, k in everywhere if type(h[k]) is type(holder[key])])
        match rng.choice(["drop", "odd", "borrow", "borrow", "rename"]):
            case "drop":
                del holder[key]
            case "odd":
                holder[key] = json.loads(json.dumps(rng.choice(ODD_VALUES)))
            case "rename" if isinstance(holder, dict):
                holder[str(donor_key)] = holder.pop(key)
            case _:
                holder[key] = json.loads(json.dumps(donor[donor_key]))
    return "\n".join(f"{as_toml(key)} = {as_toml(value)}" for key, value in data.items()).encode()


def mutate_bytes(source, rng):
    """A stretch of the file cut out, doubled or overwritten."""
    start = rng.randrange(len(source))
    end = start + rng.choice([1, 1, 5, 80])
    middle = rng.choice([b"", source[start:end] * 2, rng.randbytes(1), rng.choice(b"[]{}=.,\"'\n#").to_bytes()])
    return source[:start] + middle + source[end:]
