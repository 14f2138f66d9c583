"""Where a program's output goes, and how a notebook shows a value."""

import base64
import html
import json
import sys
import warnings
from typing import Any


class Sink:
    """Standard output, or the notebook that IPython is running."""

    def is_notebook(self) -> bool:
        return hasattr(ipython(), "kernel")

    def line(self, text: str) -> None:
        print(text)

    def warning(self, report: str) -> None:
        warnings.warn(report.removeprefix("Warning: ").rstrip(), stacklevel=3)

    def result(self, view: str) -> None:
        self.display(bundle(view))

    def picture(self, svg: str) -> None:
        self.display({"text/plain": "(a picture)", "image/svg+xml": svg})

    def display(self, data: dict[str, str]) -> None:
        ipython().display_pub.publish(data)


sink = Sink()


def ipython() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def bundle(view: str) -> dict[str, str]:
    """The MIME types of a view."""
    shown = json.loads(view)
    data, svg, math = {"text/plain": shown["text"]}, shown["svg"], shown["math"]
    if shown["explanation"]:
        data["text/html"] = "".join(line(**it) for it in shown["explanation"])
    elif shown["table"]:
        data["text/html"] = table(**shown["table"])
    elif svg:
        data["image/svg+xml"] = svg
        if math:
            source = "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
            image = f'<img src="{source}" alt="{html.escape(shown["text"])}">'
            data["text/html"] = f"<div>{image}</div><div>${html.escape(math)}$</div>"
    elif math:
        data["text/latex"] = f"${math}$"
    return data


def typeset(text: str, math: str | None) -> str:
    if math:
        return f"${html.escape(math)}$"
    # MathJax leaves what is in <code> alone, so a dollar in a text stays a dollar.
    return f'<code style="all:unset;white-space:pre-wrap">{html.escape(text)}</code>'


def line(indent: int, is_item: bool, parts: list[Any]) -> str:
    style = f"margin-left:{2 * indent}em" + (";display:list-item" if is_item else "")
    return f'<div style="{style}">{"".join(typeset(**it) for it in parts)}</div>'


def table(lines: list[Any], has_header: bool, has_labels: bool, numeric_columns: list[bool]) -> str:
    def cell(row: int, column: int, text: str, math: str | None) -> str:
        tag = "th" if has_header and row == 0 or has_labels and column == 0 else "td"
        style = "text-align:" + ("right" if numeric_columns[column] else "left")
        return f'<{tag} style="{style}">{typeset(text, math)}</{tag}>'

    rows = [
        "<tr>" + "".join(cell(row, column, **it) for column, it in enumerate(cells)) + "</tr>"
        for row, cells in enumerate(lines)
    ]
    head, body = "".join(rows[:has_header]), "".join(rows[has_header:])
    return f"<table><thead>{head}</thead><tbody>{body}</tbody></table>"
