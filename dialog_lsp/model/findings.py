"""Rules, and the findings and fixes that they give."""

from __future__ import annotations

from typing import Literal, NamedTuple

from dialog_lsp.text.source import Edit, Span

Severity = Literal["error", "warning", "hint"]


class Finding(NamedTuple):
    rule: str
    severity: Severity
    message: str
    start: int
    end: int
    help: str = ""
    """The way out, such as "did you mean `user`?"."""
    edit: Edit | None = None
    """The change that `help` proposes."""

    @property
    def full_message(self) -> str:
        return f"{self.message}; {self.help}" if self.help else self.message

    def as_hint(self) -> Finding:
        return self._replace(severity="hint")


class Rule(NamedTuple):
    name: str
    severity: Severity
    summary: str

    def at(
        self,
        span: Span,
        message: str,
        help: str = "",
        edit: Edit | None = None,
        *,
        certain: bool = True,
    ) -> Finding:
        """A finding of this rule. One that is not certain is never an error."""
        severity: Severity = "warning" if self.severity == "error" and not certain else self.severity
        return Finding(self.name, severity, message, *span, help, edit)


SYNTAX_ERROR = Rule("syntax-error", "error", "Text that its language does not allow.")
UNREADABLE_FILE = Rule("unreadable-file", "error", "A file that is damaged or in the wrong encoding.")
