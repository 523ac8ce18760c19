"""The checker's report, as stable text and as HTML that reads in both themes."""

import base64
import html
import re
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from puzzlelib.pictures import figures
from puzzlelib.pictures.figures import Panel

COLORS = {"passed": "#2e9e57", "not yet": "#e0662a", "not attempted": "#7d838c"}
_CODE = "background:#7d838c22;color:inherit;border-radius:3px;padding:1px 4px"


class Evidence(NamedTuple):
    sentence: str
    panels: list[Panel]
    blocks: dict[str, str]  # from a heading to a piece of code


@dataclass(frozen=True, repr=False)
class Report:
    """What `check` found. `message` is the sentence to read first."""

    exercise: str
    message: str
    attempted: bool = False
    passed: bool = False
    mistake: str | None = None
    evidence: Evidence | None = None

    def __bool__(self) -> bool:
        return self.passed

    @property
    def outcome(self) -> str:
        return "passed" if self.passed else "not yet" if self.attempted else "not attempted"

    def __repr__(self) -> str:
        parts = [f"{self.outcome.capitalize()}. {self.message}"]
        if self.evidence:
            sentence, panels, blocks = self.evidence
            parts += [sentence, _side_by_side(panels)]
            parts += [
                f"{heading}:\n{code}" if "\n" in code else f"{heading}: {code}"
                for heading, code in blocks.items()
            ]
        return "\n".join(filter(None, parts))

    def _repr_html_(self) -> str:
        body = f"<b>{self.outcome.capitalize()}.</b> {prose(self.message)}"
        if self.evidence and self.evidence.sentence:
            body += f"<div style='margin-top:6px'>{prose(self.evidence.sentence)}</div>"
        if self.evidence and self.evidence.panels:
            png = base64.b64encode(figures.to_png(self.evidence.panels)).decode()
            words = html.escape(_side_by_side(self.evidence.panels))
            body += f'<div><img alt="{words}" src="data:image/png;base64,{png}"></div>'
        for heading, code in self.evidence.blocks.items() if self.evidence else ():
            body += (
                "<div style='display:flex;flex-wrap:wrap;gap:0 8px;margin-top:5px'>"
                f"<span style='width:9.5em'>{html.escape(heading)}</span>"
                f"<pre style='{_CODE};margin:0;flex:1 1 18em;white-space:pre-wrap'>"
                f"{html.escape(code)}</pre></div>"
            )
        return card(body, COLORS[self.outcome])


def card(body: str, color: str) -> str:
    """A box around some HTML. Its classes keep MathJax from reading a learner's dollar signs."""
    style = f"border-left:5px solid {color};background:{color}14;padding:8px 12px;border-radius:4px"
    return f"<div class='pz-report tex2jax_ignore mathjax_ignore' style='{style}'>{body}</div>"


def prose(text: str) -> str:
    """The text as HTML, in which only `backticks` have a meaning."""
    return re.sub(r"`([^`]+)`", rf"<code style='{_CODE}'>\1</code>", html.escape(text))


def _side_by_side(panels: list[Panel]) -> str:
    columns = [[title, *picture.to_text(legend=False).split("\n")] for title, picture in panels]
    width = max((len(line) for column in columns for line in column), default=0) + 4
    rows = zip_longest(*columns, fillvalue="")
    return "\n".join("".join(line.ljust(width) for line in row).rstrip() for row in rows)
