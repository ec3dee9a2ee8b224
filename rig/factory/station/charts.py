"""Plotly figures as plain JSON. Large samples are summed up here, so a page stays small."""

import html
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any

from rig.factory.records.capability import ControlChart
from rig.factory.records.yields import YieldReport

Figure = dict[str, Any]
CONTROL_POINTS = 200
_PARETO_BARS = 12
_BLUE, _RED, _GREY = "#1f5fa8", "#b3261e", "#5b6673"


def trend(report: YieldReport) -> Figure:
    tallies = report.trend.values()
    times = [f"{start:%Y-%m-%d %H:%M}" for start in report.trend]
    shared = {"x": times, "mode": "lines+markers", "text": [f"{each.units:,} units" for each in tallies]}
    first = {"name": "first pass", "y": [each.first_pass for each in tallies], "line": {"color": _BLUE}}
    final = {"name": "final", "y": [each.final for each in tallies], "line": {"color": _GREY, "dash": "dot"}}
    lowest = min((min(each.passed_first, each.passed_finally) / each.units for each in tallies), default=0)
    margin = max(1 - lowest, 0.05) / 10
    layout = {
        # With one point, Plotly would spread a millisecond over the axis.
        "xaxis": {"type": "date" if len(times) > 1 else "category", "title": {"text": "first tested (UTC)"}},
        "yaxis": {"tickformat": ".1~%", "range": [min(lowest, 0.95) - margin, 1 + margin]},
        "showlegend": True,
    }
    return {"data": [shared | first, shared | final], "layout": layout}


def pareto(parts: Mapping[str, int]) -> Figure:
    names, counts = [_plain(name) for name in parts], list(parts.values())
    if len(names) > _PARETO_BARS:
        rest = _PARETO_BARS - 1
        names[rest:], counts[rest:] = [f"{len(names) - rest} others"], [sum(counts[rest:])]
    bars = {"type": "bar", "name": "units", "x": names, "y": counts, "text": counts, "marker": {"color": _BLUE}}
    shares = [running / sum(counts) for running in accumulate(counts)]
    line = {"name": "cumulative", "x": names, "y": shares, "yaxis": "y2", "line": {"color": _GREY}}
    right = {"overlaying": "y", "side": "right", "tickformat": ".0%", "range": [0, 1.05], "tickmode": "auto"}
    layout = {
        "xaxis": {"type": "category"},
        "yaxis": {"title": {"text": "units"}, "range": [0, 1.05 * sum(counts)]},
        "yaxis2": right | {"showgrid": False, "automargin": True},
    }
    return {"data": [bars, line], "layout": layout}


def histogram(values: Sequence[float], unit: str, marks: Mapping[str, float | None]) -> Figure:
    low, high = min(values), max(values)
    count = min(60, 2 + math.isqrt(len(values)))
    width = (high - low) / count or abs(low) / 100 or 1
    bins = Counter(min(int((value - low) / width), count - 1) for value in values)
    centres = [low + (index + 0.5) * width if high > low else low for index in bins]
    bars = {"type": "bar", "name": "tests", "x": centres, "y": list(bins.values()), "width": width}
    lines = [
        {"type": "line", "x0": at, "x1": at, "yref": "paper", "y0": 0, "y1": 1, "line": {"color": _RED, "dash": "dash"}}
        for at in marks.values()
        if at is not None
    ]
    labels = [
        {"text": f"{label} {at:.4g}", "x": at, "yref": "paper", "y": 1, "yanchor": "bottom", "showarrow": False}
        for label, at in marks.items()
        if at is not None
    ]
    axes = {"xaxis": {"title": {"text": _plain(unit)}}, "yaxis": {"title": {"text": "tests"}}}
    style = {"marker": {"color": _BLUE, "line": {"color": "white", "width": 0.5}}}
    return {"data": [bars | style], "layout": axes | {"shapes": lines, "annotations": labels}}


def control(chart: ControlChart, serials: Sequence[str], unit: str) -> Figure:
    """The latest points. Those out of control differ in shape as well as colour."""
    points = chart.points[-CONTROL_POINTS:]
    numbers = list(range(len(serials) - len(points) + 1, len(serials) + 1))
    lower, centre, upper = chart.lower[-1], chart.centres[-1], chart.upper[-1]
    beyond = [not lower <= point <= upper for point in points]
    marker = {
        "color": [_RED if out else _BLUE for out in beyond],
        "symbol": ["x" if out else "circle" for out in beyond],
        "size": [11 if out else 5 for out in beyond],
    }
    names = [_plain(serial) for serial in serials[-len(points) :]]
    trace = {"name": "", "x": numbers, "y": points, "text": names, "mode": "lines+markers", "marker": marker}
    levels = {"LCL": lower, "mean": centre, "UCL": upper}
    rule = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "line": {"color": _GREY, "width": 1, "dash": "dash"}}
    label = {"xref": "paper", "x": 1, "xanchor": "left", "showarrow": False}
    layout = {
        "xaxis": {"title": {"text": "test, in time order"}, "tickformat": ",~g"},
        "yaxis": {"title": {"text": _plain(unit)}},
        "shapes": [rule | {"y0": at, "y1": at} for at in levels.values()],
        "annotations": [label | {"text": f"{name} {at:.4g}", "y": at} for name, at in levels.items()],
        "margin": {"r": 110},
    }
    return {"data": [trace | {"line": {"color": "#a9c1de", "width": 1}}], "layout": layout}


def _plain(text: str) -> str:
    """Plotly reads tags, links among them, in any label."""
    return html.escape(text, quote=False)
