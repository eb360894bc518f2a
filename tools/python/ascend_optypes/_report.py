"""The tool's JSON report as typed values. docs/schemas/report.schema.json describes each field."""

from __future__ import annotations

from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, TypeVar


@dataclass(frozen=True)
class Distribution:
    """The Python distribution that ships an operator package."""

    name: str
    version: str


@dataclass(frozen=True)
class Provider:
    """One declaration of a name. What the tool could not tell is None."""

    package: str
    kind: str
    file: str
    line: int | None
    loaded: bool
    inputs: int | None
    outputs: int | None
    attributes: tuple[str, ...] | None
    distribution: Distribution | None


@dataclass(frozen=True)
class Resolution:
    """Who declares a name on some SoCs, and who wins there.

    `winner` is None if no provider is loaded, or if the order of imports decides. `winner_reason` says which.
    """

    optype: str
    socs: tuple[str, ...]
    providers: tuple[Provider, ...]
    winner: str | None
    winner_reason: str
    interface: Literal["same", "different", "unknown"]


@dataclass(frozen=True)
class Conflict(Resolution):
    """A name that several packages declare. `suggestion` is a free name for the operator being checked."""

    allowed: bool
    suggestion: str | None


@dataclass(frozen=True)
class Diagnostic:
    """A warning, an error or a hazard. docs/diagnostics.md lists the codes."""

    severity: Literal["warning", "error"]
    impact: Literal["none", "incomplete", "finding"]
    code: str
    message: str
    path: str
    line: int | None
    fix: str


@dataclass(frozen=True)
class Report:
    """The result of one run. `str(report)` is the text for people, and `data` is the whole JSON report."""

    exit_code: int
    complete: bool
    conflicts: tuple[Conflict, ...]
    answers: tuple[Resolution, ...]
    diagnostics: tuple[Diagnostic, ...]
    data: dict[str, Any] = field(repr=False, hash=False)
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


Value = TypeVar("Value", Distribution, Provider, Resolution, Conflict, Diagnostic)
Row = TypeVar("Row", Resolution, Conflict)


def _make(kind: type[Value], source: dict[str, Any], **converted: Any) -> Value:
    """Takes only the fields of `kind`, since the JSON has more."""
    values: dict[str, Any] = {member.name: source.get(member.name) for member in fields(kind)}
    return kind(**{**values, **converted})


def _provider(source: dict[str, Any]) -> Provider:
    attributes, distribution = source.get("attributes"), source.get("distribution")
    return _make(
        Provider,
        source,
        attributes=None if attributes is None else tuple(attributes),
        distribution=None if distribution is None else _make(Distribution, distribution),
    )


def _rows(kind: type[Row], socs: list[dict[str, Any]], section: str, name_key: str) -> tuple[Row, ...]:
    """The JSON has a row for each SoC and name. Rows that differ only in their SoC and files become one."""
    rows: dict[object, Row] = {}
    for soc in socs:
        for source in soc[section]:
            providers = tuple(map(_provider, source["providers"]))
            verdict = _make(kind, source, optype=source[name_key], socs=(), providers=())
            key = (verdict, frozenset(provider.package for provider in providers))
            earlier: Row = rows.get(key, verdict)
            providers = tuple(dict.fromkeys(earlier.providers + providers))
            rows[key] = replace(earlier, socs=(*earlier.socs, soc["soc"]), providers=providers)
    return tuple(rows.values())


def parse(data: dict[str, Any], text: str) -> Report:
    return Report(
        exit_code=data["exit_code"],
        complete=data["complete"],
        conflicts=_rows(Conflict, data["socs"], "conflicts", "optype"),
        answers=_rows(Resolution, data["socs"], "which", "name"),
        diagnostics=tuple(_make(Diagnostic, source) for source in data["diagnostics"]),
        data=data,
        text=text,
    )
