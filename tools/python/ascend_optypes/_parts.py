"""Makes a Report from the JSON report in parts.

Each line is an object, and the last is the report. In any of them, `{"part": N}` stands for line N. What many SoCs
share is one line, so it is read once.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from functools import partial
from typing import Any, TypeVar

from ._report import (
    Attribute,
    Conflict,
    Diagnostic,
    Distribution,
    Operand,
    Pair,
    Provider,
    Report,
    Resolution,
    Signature,
)

Json = dict[str, Any]
Value = TypeVar("Value", Distribution, Provider, Resolution, Conflict, Pair, Diagnostic)
Row = TypeVar("Row", Resolution, Conflict)

# No string can hold this, since its quotes would be escaped there.
_REFERENCE = re.compile(rb'\{"part": (\d+)\}')
_ASPECT_LISTS = ("compared", "differences", "unread")


def _whole_json(lines: list[bytes]) -> Any:
    """Joins the lines as text, so that no two SoCs share a dict which a caller might change."""
    whole: list[bytes] = []
    for line in lines:
        whole.append(_REFERENCE.sub(lambda found: whole[int(found[1])], line))
    return json.loads(whole[-1])


def _frozen(value: Any) -> Any:
    """Lists become tuples, which can be hashed."""
    return tuple(value) if isinstance(value, list) else value


def _make(kind: type[Value], source: Json, **converted: Any) -> Value:
    """Takes only the fields of `kind`, since the JSON has more."""
    return kind(**{member.name: _frozen(source.get(member.name)) for member in fields(kind)} | converted)


def _operands(sources: list[Json] | None) -> tuple[Operand, ...] | None:
    if sources is None:
        return None
    return tuple(Operand(each["name"], each["param"], _frozen(each["dtypes"])) for each in sources)


def _attributes(sources: list[Json] | None) -> tuple[Attribute, ...] | None:
    if sources is None:
        return None
    return tuple(Attribute(each["name"], each["type"], each["default"]) for each in sources)


class _Parts:
    """Makes each signature and each provider once."""

    def __init__(self, lines: list[bytes]) -> None:
        self._lines = lines
        self._signatures: dict[int, Signature] = {}
        self._providers: dict[int, Provider] = {}

    def source(self, number: int) -> Any:
        return json.loads(self._lines[number].decode())

    def signature(self, number: int) -> Signature:
        if number not in self._signatures:
            source = self.source(number)
            self._signatures[number] = Signature(
                _operands(source["inputs"]), _operands(source["outputs"]), _attributes(source["attributes"])
            )
        return self._signatures[number]

    def provider(self, number: int) -> Provider:
        if number not in self._providers:
            source = self.source(number)
            distribution, signature = source["distribution"], source["signature"]
            self._providers[number] = _make(
                Provider,
                source,
                distribution=None if distribution is None else _make(Distribution, distribution),
                signature=None if signature is None else self.signature(signature["part"]),
            )
        return self._providers[number]


@dataclass
class _Spread:
    """What the SoCs of one row add to it. `providers` are the numbers of their lines."""

    socs: list[str] = field(default_factory=list)
    providers: dict[int, None] = field(default_factory=dict)
    aspects: dict[str, set[str]] = field(default_factory=lambda: {name: set() for name in _ASPECT_LISTS})

    def add(self, source: Json, providers: Iterable[int]) -> None:
        self.providers.update(dict.fromkeys(providers))
        for name, aspects in self.aspects.items():
            aspects.update(source[name])

    def complete(self, verdict: Row, parts: _Parts) -> Row:
        aspects: Json = {name: tuple(sorted(each)) for name, each in self.aspects.items()}
        providers = tuple(dict.fromkeys(map(parts.provider, self.providers)))
        return replace(verdict, socs=tuple(self.socs), providers=providers, **aspects)


def _rows(kind: type[Row], socs: list[Json], section: str, name_key: str, parts: _Parts) -> tuple[Row, ...]:
    """The JSON has a row for each SoC and name. Rows that differ only in their SoC, files and aspects become one."""
    blank = dict.fromkeys(("socs", "providers", *_ASPECT_LISTS), ())
    rows: dict[tuple[Row, frozenset[str]], _Spread] = {}
    by_line: dict[int, _Spread] = {}
    for soc in socs:
        for reference in soc[section]:
            number = reference["part"]
            if number not in by_line:
                source = parts.source(number)
                providers = [each["part"] for each in source["providers"]]
                packages = frozenset(parts.provider(each).package for each in providers)
                verdict = _make(kind, source, optype=source[name_key], **blank)
                by_line[number] = rows.setdefault((verdict, packages), _Spread())
                by_line[number].add(source, providers)
            by_line[number].socs.append(soc["soc"])
    return tuple(spread.complete(verdict, parts) for (verdict, _), spread in rows.items())


def parse(lines: list[bytes], text: str) -> Report:
    parts = _Parts(lines)
    top = parts.source(-1)
    data_on_demand: Any = partial(_whole_json, lines)
    return Report(
        exit_code=top["exit_code"],
        complete=top["complete"],
        conflicts=_rows(Conflict, top["socs"], "conflicts", "optype", parts),
        answers=_rows(Resolution, top["socs"], "which", "name", parts),
        diagnostics=tuple(_make(Diagnostic, source) for source in top["diagnostics"]),
        data=data_on_demand,
        text=text,
        project_file=top["project_file"],
        cann_version=top["cann_version"],
        pairs=tuple(_make(Pair, source) for source in top["pairs"]),
    )
