"""The tool's JSON report as typed values. docs/schemas/report.schema.json describes each field."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

_Aspect = Literal["api", "attributes", "defaults", "dtypes", "inputs", "outputs"]
_BREAKING_ASPECTS = frozenset(("api", "attributes", "inputs", "outputs"))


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

    @property
    def breakage(self) -> Literal["none", "possible", "certain"]:
        """Whether callers of one side pass wrong arguments to the other, on the worst of its SoCs.

        It is "possible" if too little is known. `fail_on="breaking"` allows a conflict only for "none".
        """
        if _BREAKING_ASPECTS.intersection(self.differences):
            return "certain"
        return "possible" if self.interface == "unknown" or _BREAKING_ASPECTS.intersection(self.unread) else "none"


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
    """A warning, an error or a hazard. docs/reference/diagnostics.md lists the codes.

    `command` is the end of `fix`, if that is to be typed as it stands.
    """

    severity: Literal["warning", "error"]
    impact: Literal["none", "incomplete", "finding"]
    code: str
    message: str
    path: str
    line: int | None
    fix: str
    optype: str | None = None
    command: str | None = None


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


def _get_data(report: Report) -> Any:
    stored = vars(report)
    data = stored["data"]
    if callable(data):
        data = stored["data"] = data()
    return data


def _set_data(report: Report, data: Any) -> None:
    vars(report)["data"] = data


# The whole JSON can take hundreds of megabytes, so `data` may be given as a function, which its first use calls.
# The property is set afterwards, since in the class it would become the field's default.
Report.data = property(_get_data, _set_data)  # type: ignore[assignment]
