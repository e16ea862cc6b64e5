"""Values that nearly fit a JSON schema: most fields are plausible, so that the odd one gets further."""

import re
from datetime import UTC, datetime, timedelta

NOW = datetime.now(UTC).replace(minute=0, second=0, microsecond=0) - timedelta(hours=1)

ODD_TEXTS = [
    *(
        "",
        " ",
        "\0",
        "a\0b",
        "\ud800",
        "a\udfffb",
        "\ufeff",
        "\u202e",
        "\r\nx: y",
        "İ",
        "ſ",
        "ß",
        "ﷺ",
        "²",
        "٣",
        "💥",
    ),
    *(
        "%",
        "%00",
        "%ff",
        "%ud800",
        "\\",
        "'",
        '"',
        "*",
        "_",
        "..",
        "../..",
        "/",
        "[",
        "{",
        "(",
        "{{",
        "{{a}}",
        "{0}",
    ),
    *("null", "true", "NaN", "nan", "inf", "-inf", "-1", "0", "1e400", "1_0", "9" * 19, "9" * 25, "9" * 5000),
    *('{"a":"\\ud800"}', '{"a":NaN}', "[" * 2000, "[" * 40 + "]" * 40, '{"text":' + "9" * 30 + "}"),
    *("0000-01-01", "0001-01-01", "0001-01-01T00:00:00+23:59", "9999-12-31", "9999-12-31T23:59:59-23:59"),
    *(
        "99999-01-01",
        "2026-02-30",
        "2026-W01-1",
        "20260101",
        "1969-12-31T23:59:59Z",
        "999 years ago",
        "24:00",
    ),
    *(
        "America",
        "Etc/GMT+12",
        "Pacific/Kiritimati",
        "posix/",
        "tzdata.zi",
        "x" * 300,
        "é" * 3000,
        "a." * 200,
    ),
    *("http://", "http://[", "http://[::1", "http://a.example:99999/", "http://a.example:²/", "http://./"),
    *(
        "http://xn--.example/",
        "http://\ud800.example/",
        "http://a..example/",
        "http://℀.example/",
        "//a.example",
    ),
    *("https://shop.example/%ff%00?%ff=%", "https://shop.example/\0", "https://" + "a" * 300 + ".example/"),
    *(
        "https://u:p@shop.example/{{a}}?{{b}}#{{c}}",
        "https://{{a}}.example/",
        "blob:",
        "javascript:1",
        "[::1]",
    ),
]
ODD_NUMBERS = [0, -1, 0.5, -0.0, 1e-320, 1e308, -1e308, 2**31, 2**53, 2**63 - 1, 2**63, -(2**63), 2**64 - 1]
HUGE_NUMBERS = [2**64, -(2**64), 10**400, float("nan"), float("inf")]
ODD_SHAPES = [None, True, [], {}, [[]], [None], [{}], {"": ""}, {"\ud800": 1}, {"a": {"a": [1]}}, ["a", 1]]

_BY_NAME = {
    "^(url|page|opener)$": ["https://shop.example/", "https://shop.example/api/items/7?q=boots"],
    "site|host": ["shop.example"],
    "^(time|since|until|pausedUntil)$": [NOW.isoformat(), NOW.date().isoformat()],
    "^(tz|timeZone)$": ["Europe/Lisbon", "Pacific/Apia"],
    "^(limit|cursor)$": ["1"],
    "^wait$": ["0"],
    "^(forget|irreversible|once)$": ["false"],
    "^providers$": ["browser,memory,sites"],
    "^by$": ["day", "site", "kind", "side"],
    "^method$": ["GET", "POST"],
    "^base64$": ["aGk="],
    "^(query|q|goal)$": ["boots last week"],
}


class Maker:
    def __init__(self, random, oddness=0.12):
        self.random = random
        self.oddness = oddness
        self.known = {}
        """By a field's name, values that name something real."""

    def odd(self):
        kinds = [ODD_TEXTS, ODD_NUMBERS, HUGE_NUMBERS, ODD_SHAPES]
        return self.random.choice(self.random.choices(kinds, [4, 3, 1, 3])[0])

    def text(self, name):
        if self.random.random() < 2 * self.oddness:
            return self.random.choice(["", "", "", "https://shop.example/", "a "]) + self.random.choice(
                ODD_TEXTS
            )
        usual = (texts for pattern, texts in _BY_NAME.items() if re.search(pattern, name, re.IGNORECASE))
        return self.random.choice(self.known.get(name) or next(usual, ["boots", "a", "b"]))

    def made(self, schema, root=None, name="", depth=0):
        pick, root = self.random.choice, root or schema
        if depth and self.random.random() < self.oddness / 3:
            return self.odd()
        while "$ref" in schema or "anyOf" in schema or "oneOf" in schema:
            schema = _target(root, schema["$ref"]) if "$ref" in schema else pick(_branches(schema))
        if choices := schema.get("enum") or ([schema["const"]] if "const" in schema else None):
            return pick(choices)
        match schema.get("type"):
            case "object":
                return self._object(schema, root, name, depth)
            case "array":
                count = pick([0, 1, 1, 2, 3]) if depth < 6 else 0
                return [self.made(schema.get("items", {}), root, name, depth + 1) for _ in range(count)]
            case "integer" | "number":
                is_odd = self.random.random() < 2 * self.oddness
                return pick(ODD_NUMBERS if is_odd else self.known.get(name) or [1, 2, 200])
            case "boolean":
                return pick([True, False])
            case "string":
                return self.text(name)
        return self.odd()

    def spoilt(self, value):
        """A valid value, with the odd part replaced."""
        if self.random.random() < self.oddness:
            return self.random.choice(ODD_TEXTS) if isinstance(value, str) and self.coin(0.7) else self.odd()
        if isinstance(value, dict):
            return {name: self.spoilt(field) for name, field in value.items()}
        return [self.spoilt(item) for item in value] if isinstance(value, list) else value

    def coin(self, chance=0.5):
        return self.random.random() < chance

    def _object(self, schema, root, name, depth):
        if not (fields := schema.get("properties")):
            if name in self.known:
                return self.spoilt(self.random.choice(self.known[name]))
            entry = schema.get("additionalProperties")
            entry = entry if isinstance(entry, dict) else {}
            return {self.text(name): self.made(entry, root, name, depth + 1)} if self.coin(0.7) else {}
        share = min(0.6, 2 / len(fields))
        return {
            field: self.made(inner, root, field, depth + 1)
            for field, inner in fields.items()
            if field in schema.get("required", ()) or "const" in inner or self.coin(share)
        }


def _branches(schema):
    return [one for one in schema.get("anyOf") or schema["oneOf"] if one.get("type") != "null"]


def _target(root, reference):
    for step in reference.split("/")[1:]:
        root = root[step]
    return root
