"""Time everything that a user calls. A figure that misses its target is marked with ``!``."""

import argparse
import platform

from benchmarks import interactions, maps, rules, terminal
from benchmarks.figures import table
from benchmarks.subjects import subjects

PARTS = {"rules": rules, "maps": maps, "discord": interactions, "terminal": terminal}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)} (default: all)")
    parser.add_argument("--seed", type=int, default=0, help="makes other large battles, and other games")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    print(f"Python {platform.python_version()} on {platform.machine()}, seed {arguments.seed}")
    battles = subjects(arguments.seed)
    for name in arguments.parts or PARTS:
        part = PARTS[name]
        print(f"\n{(part.__doc__ or name).splitlines()[0]}\n", flush=True)
        print(table(part.measure(battles, arguments.seed)), flush=True)


if __name__ == "__main__":
    main()
