"""``hexarch scenarios``, ``check`` and ``schema``: the commands for those who choose or write battles."""

import json
from argparse import Namespace

import scenarios
from bot.cli.battle import checked, save_map
from bot.cli.console import OK, columns
from bot.record import mix
from engine.dice import Dice
from engine.game import SIDES
from engine.rulesets import new_game
from engine.spelling import listed
from scenarios.schema import json_schema


def list_scenarios(arguments: Namespace) -> int:
    battles = scenarios.built_in()
    if arguments.json:
        print(json.dumps([battle._asdict() for battle in battles]))
    else:
        rows = [(battle.id, battle.title, battle.rules, ", ".join(battle.options)) for battle in battles]
        print(columns([("Id", "Title", "Rules", "Options"), *rows]))
    return OK


def check(arguments: Namespace) -> int:
    scenario, options, warnings = checked(arguments)
    for warning in warnings:
        print("Warning:", scenarios.describe(warning))
    if arguments.map:
        save_map(arguments.map, new_game(scenario, Dice(mix("0", []))))
    sides = " against ".join(map(scenario.side_name, SIDES))
    print(f"{arguments.scenario} can be played: {scenario.title}, {sides}, by the {scenario.rules} rules.")
    if options:
        print(f"Options: {listed(options)}.")
    return OK


def schema(arguments: Namespace) -> int:
    print(json.dumps(json_schema(), indent=1))
    return OK
