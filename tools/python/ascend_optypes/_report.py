"""The tool's JSON report as typed values. docs/schemas/report.schema.json describes each field."""

from __future__ import annotations

from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, TypeVar

_Aspect = Literal["api", "attributes", "defaults", "dtypes", "inputs", "outputs"]


@dataclass(frozen=True)
class Distribution:
    """The Python distribution that ships an operator package."""

    name: str
    version: str


@dataclass(frozen=True)
class Operand:
    """An input or an output. What could not be read is None."""

    name: str | None
    param: Literal["required", "optional", "dynamic"] | None
    dtypes: tuple[str, ...] | None


@dataclass(frozen=True)
class Attribute:
    """`type` is spelled as in CANN's operator lists. `default` is None if there is none, or it could not be read."""

    name: str
    type: str | None
    default: str | None


@dataclass(frozen=True)
class Signature:
    """What an operator takes and gives, in order. What could not be read is None."""

    inputs: tuple[Operand, ...] | None
    outputs: tuple[Operand, ...] | None
    attributes: tuple[Attribute, ...] | None


@dataclass(frozen=True)
class Provider:
    """One declaration of a name. What the tool could not tell is None.

    An operator has a `signature`, and an aclnn API has `parameters`, which are C types.
    """

    package: str
    kind: str
    file: str
    line: int | None
    loaded: bool
    inputs: int | None
    outputs: int | None
    attributes: tuple[str, ...] | None
    distribution: Distribution | None
    signature: Signature | None = None
    parameters: tuple[str, ...] | None = None


# These two hold the fields that have no default, so that a Conflict's own come before those that have one.
@dataclass(frozen=True)
class _ResolutionFields:
    optype: str
    socs: tuple[str, ...]
    providers: tuple[Provider, ...]
    winner: str | None
    winner_reason: str
    interface: Literal["same", "different", "unknown"]


@dataclass(frozen=True)
class _ConflictFields(_ResolutionFields):
    allowed: bool
    suggestion: str | None


@dataclass(frozen=True)
class Resolution(_ResolutionFields):
    """Who declares a name on some SoCs, and who wins there.

    `winner` is None if no provider is loaded, or if the order of imports decides. `winner_reason` says which.
    `compared` has the aspects of the interface that were compared on any of the SoCs, and `differences` those that
    differ. `unread` has those of which some part was unknown on either side.
    """

    compared: tuple[_Aspect, ...] = ()
    differences: tuple[_Aspect, ...] = ()
    unread: tuple[_Aspect, ...] = ()


@dataclass(frozen=True)
class Conflict(Resolution, _ConflictFields):
    """A name that several packages declare. `suggestion` is a free name for the operator being checked."""


@dataclass(frozen=True)
class Pair:
    """The names that two packages share, without those that are allowed. A name goes by its worst SoC."""

    packages: tuple[str, str]
    breaking: tuple[str, ...]
    different: tuple[str, ...]
    same: tuple[str, ...]
    unknown: tuple[str, ...]


@dataclass(frozen=True)
class Diagnostic:
    """A warning, an error or a hazard. docs/reference/diagnostics.md lists the codes."""

    severity: Literal["warning", "error"]
    impact: Literal["none", "incomplete", "finding"]
    code: str
    message: str
    path: str
    line: int | None
    fix: str
    optype: str | None = None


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
    project_file: str | None = None
    cann_version: str | None = None
    pairs: tuple[Pair, ...] = ()

    def __str__(self) -> str:
        return self.text


Value = TypeVar("Value", Distribution, Operand, Attribute, Signature, Provider, Resolution, Conflict, Pair, Diagnostic)
Row = TypeVar("Row", Resolution, Conflict)


def _make(kind: type[Value], source: dict[str, Any], **converted: Any) -> Value:
    """Takes only the fields of `kind`, since the JSON has more. Lists become tuples, which can be hashed."""
    values: dict[str, Any] = {member.name: source.get(member.name) for member in fields(kind)} | converted
    frozen: dict[str, Any] = {name: tuple(each) if isinstance(each, list) else each for name, each in values.items()}
    return kind(**frozen)


def _make_each(kind: type[Value], sources: list[dict[str, Any]] | None) -> tuple[Value, ...] | None:
    return None if sources is None else tuple(_make(kind, source) for source in sources)


def _signature(source: dict[str, Any]) -> Signature:
    return Signature(
        _make_each(Operand, source["inputs"]),
        _make_each(Operand, source["outputs"]),
        _make_each(Attribute, source["attributes"]),
    )


def _provider(source: dict[str, Any]) -> Provider:
    distribution, signature = source.get("distribution"), source.get("signature")
    return _make(
        Provider,
        source,
        distribution=None if distribution is None else _make(Distribution, distribution),
        signature=None if signature is None else _signature(signature),
    )


def _rows(kind: type[Row], socs: list[dict[str, Any]], section: str, name_key: str) -> tuple[Row, ...]:
    """The JSON has a row for each SoC and name. Rows that differ only in their SoC, files and aspects become one."""
    rows: dict[object, Row] = {}
    for soc in socs:
        source: dict[str, Any]
        for source in soc[section]:
            providers = tuple(map(_provider, source["providers"]))
            verdict = _make(
                kind, source, optype=source[name_key], socs=(), providers=(), compared=(), differences=(), unread=()
            )
            key = (verdict, frozenset(provider.package for provider in providers))
            earlier: Row = rows.get(key, verdict)
            compared = sorted({*earlier.compared, *source["compared"]})
            differences = sorted({*earlier.differences, *source["differences"]})
            unread = sorted({*earlier.unread, *source.get("unread", ())})
            rows[key] = replace(
                earlier,
                socs=(*earlier.socs, soc["soc"]),
                providers=tuple(dict.fromkeys(earlier.providers + providers)),
                compared=tuple(compared),
                differences=tuple(differences),
                unread=tuple(unread),
            )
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
        project_file=data["project_file"],
        cann_version=data["cann_version"],
        pairs=tuple(_make(Pair, source) for source in data.get("pairs", ())),
    )
