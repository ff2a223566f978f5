"""Scenarios that are drawn from the schema, so that a new kind or key is covered unasked."""

import os
from copy import deepcopy
from functools import cache
from importlib.util import find_spec

from cloaksim.agents.targeter import TargeterSettings
from cloaksim.scenarios.schema import ROLES
from cloaksim.simulator.auditor.settings import Auditing
from cloaksim.simulator.payoffs import Payoffs

# For a longer search, as in `CLOAKSIM_CASES=20 pytest tests/test_properties.py`.
TIMES = int(os.environ.get("CLOAKSIM_CASES", "1"))
TRAITS = ("smoker", "student", "parent")
# What the schema cannot tell, and what would be slow at its default.
GIVEN = {
    "sklearn": [{"classifier": name} for name in ("DecisionTreeClassifier", "RidgeClassifier")],
    "surprise": [{"algorithm": name} for name in ("KNNWithMeans", "KNNBasic")],
    "implicit": [{"algorithm": name} for name in ("CosineRecommender", "BM25Recommender")],
    "boosting": [{"trees": 5, "search": 3}],
    "sybil": [{"sybils": 8}],
}
JUNK = [None, "", "x", "nan", True, -1, 0, 0.5, 1e-300, 1e300, 10**30, [], [[]], [0, 1, 2], {}]
JUNK += [{"kind": None}, {"kind": "minimal"}, ["x"], [None], {"x": 1}, "\0", "1"]


def kinds(key):
    """Ours, but for those that need an object from Python or a library that is not here."""
    absent = {"own", "fitted", *(name for name in ("surprise", "implicit") if not find_spec(name))}
    found = ROLES[key].kinds().items()
    return {
        k: one for k, one in found if one.__module__.startswith("cloaksim.") and k not in absent
    }


@cache
def schema_of(config):
    return config.model_json_schema()


def value(rng, schema, definitions):
    """Numbers are small, and often at the edge of what is allowed."""
    if "$ref" in schema:
        return value(rng, definitions[schema["$ref"].rpartition("/")[2]], definitions)
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return value(rng, rng.choice(options), definitions)
    if "enum" in schema or "const" in schema:
        return rng.choice(schema.get("enum") or [schema["const"]])
    match schema.get("type"):
        case "boolean":
            return rng.random() < 0.5
        case "integer" | "number" as sort:
            numbers = [0, 1, 2, 3, 8, 40] if sort == "integer" else [0, 0.01, 0.3, 0.7, 0.99, 1, 5]
            return rng.choice([one for one in numbers if within(one, schema)])
        case "array":
            parts = schema.get("prefixItems") or [schema["items"]] * schema.get("minItems", 1)
            return sorted(value(rng, part, definitions) for part in parts)
        case "object":
            own = schema["properties"].items()
            return {key: value(rng, one, definitions) for key, one in own if rng.random() < 0.5}


def within(number, schema):
    return schema.get("minimum", 0) <= number <= schema.get("maximum", number) and (
        schema.get("exclusiveMinimum", -1) < number < schema.get("exclusiveMaximum", 1e9)
    )


def block(rng, config, chance=0.3):
    schema, settings = schema_of(config), {}
    model = lambda: component(rng, "targeter.model")  # noqa: E731
    trait = lambda: rng.choice(TRAITS)  # noqa: E731
    special = dict.fromkeys(("trait", "traits", "also", "split_by"), trait)
    special |= dict.fromkeys(("against", "menu", "allowed"), lambda: [model()])
    special |= {"model": model, "response": lambda: component(rng, "targeter.response")}
    special |= {"to": model} if config.__name__ == "Switch" else {}
    special |= {"offers": lambda: rng.sample(["ratings", "lists", "explanations"], 2)}
    special |= {"knows": lambda: rng.sample(["width", "model"], rng.randint(1, 2))}
    special |= {"start": lambda: rng.randint(0, 2), "panel": lambda: rng.choice([0.3, 0.9, 0.99])}
    for key, one in schema["properties"].items():
        if key not in ("kind", "params") and rng.random() < chance:
            drawn = special[key]() if key in special else value(rng, one, schema.get("$defs"))
            settings[key] = drawn
    return settings


def component(rng, key, turn=None):
    """With a `turn`, the kinds are taken in order."""
    known = kinds(key)
    kind = rng.choice(list(known)) if turn is None else list(known)[turn % len(known)]
    return block(rng, known[kind]) | {"kind": kind} | rng.choice(GIVEN.get(kind, [{}]))


def scenario(rng, turn):
    def several(key, most):
        more = (component(rng, key) for _ in range(rng.randint(0, most - 1)))
        return [component(rng, key, turn), *more]

    targeter = block(rng, TargeterSettings)
    targeter |= {key: component(rng, f"targeter.{key}", turn) for key in ("model", "response")}
    targeter |= {"memory": True} if targeter.get("forgets_after") else {}
    recommender = component(rng, "recommender", turn)
    ratings = rng.random() < 0.7 or bool({"similarity", "algorithm"} & recommender.keys())
    people = {"people": 150, "items": 80, "likes": rng.choice([4, 18]), "ratings": ratings}
    data = {"synthetic": people, "history": rng.choice([0.05, 0.7, 1])}
    users, attackers = several("users", 2), several("attackers", 2)
    attackers = [one | {"queries": rng.choice([0, 7, 150])} for one in attackers]
    attackers += [{"kind": "weak-tie", "queries": 120}] * (turn % 2)  # most others read nobody
    return {
        "seed": rng.randrange(2**32),
        "steps": rng.randint(2, 3),
        "data": data | ({"like_at": 4} if ratings and rng.random() < 0.3 else {}),
        "users": [one | {"share": one.get("share", 1) / len(users)} for one in users],
        "targeter": targeter,
        "recommender": recommender,
        "attackers": attackers,
        "policies": several("policies", 3),
        "payoffs": block(rng, Payoffs),
        "auditor": {"sample": 8} | block(rng, Auditing),
    }


def places(settings, path=()):
    """The path of every value in them."""
    inner = dict(enumerate(settings)) if isinstance(settings, list) else settings
    for key, one in inner.items() if isinstance(inner, dict) else ():
        yield (*path, key)
        yield from places(one, (*path, key))


def with_value(settings, path, new):
    holder = settings = deepcopy(settings)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = new
    return settings
