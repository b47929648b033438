"""The two pictures: how time grows with n, and what brevity costs."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Annotation
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter
from matplotlib.transforms import Bbox

from sumgolf.errors import shortened
from sumgolf_harness.compare.report import duration, source_tokens
from sumgolf_harness.compare.workload import Result, engine_of
from sumgolf_harness.engines.registry import ENGINES, engine_record
from sumgolf_harness.formats.saving import saved

_BREVITY_SIZE = 5  # the largest hard instance that a golf entry takes
_COLOURS = {"python": "#0072b2", "prolog": "#d55e00", "c": "#009e73"}
_SYSTEM_COLOURS = {"gprolog": "#b8860b", "clingo": "#cc79a7", "cpsat": "#7f3c8d", "z3": "#555555"}
_OWN_COLOURS = ("black", "#56b4e9", "#8c564b", "#e7298a", "#66a61e", "#1b2a6b")
_LABEL_PLACES = (0, 6, "center"), (0, -14, "center"), (7, -3, "left"), (-7, -3, "right")


def draw_plots(results: Sequence[Result], seconds: float, folder: Path) -> list[str]:
    """Draw the plots that these results have points for, and return their file names."""
    hard = [
        result
        for result in results
        if result.workload.size
        and result.contender == engine_of(result.contender)
        and (result.measurement or result.outcome == "out of time")
    ]
    brief = [result for result in hard if result.workload.size == _BREVITY_SIZE]
    brief = [result for result in brief if source_tokens(result)]
    drawn = []
    for name, draw, points in ("growth.png", _growth, hard), ("tokens.png", _brevity, brief):
        if points:
            figure = Figure(figsize=(9, 5.4), dpi=110, layout="constrained")
            draw(figure, points, seconds)
            with saved(folder / name) as file:
                figure.savefig(file, format="png", metadata={"Software": None})
            drawn.append(name)
    return drawn


def _time_axis(axes: Axes, results: Sequence[Result], seconds: float) -> None:
    axes.set_yscale("log")
    axes.set_ylabel("time")
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: duration(value)))
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="#e8e8e8")
    axes.set_axisbelow(True)
    if not all(result.measurement for result in results):
        axes.plot([], [], "^", color="grey", fillstyle="none", label=f"ended at {seconds:g} s")


def _growth(figure: Figure, results: Sequence[Result], seconds: float) -> None:
    """The logic systems have a panel of their own. `prolog` is in both, to join the two."""
    others = [result for result in results if result.contender not in _SYSTEM_COLOURS]
    logic = [result for result in results if result.contender in ("prolog", *_SYSTEM_COLOURS)]
    panels = {"Languages": others, "Logic systems": logic}
    if len(results) in (len(others), len(logic)):
        panels = {"": list(results)}
    grid = figure.subplots(1, len(panels), sharex=True, sharey=True, squeeze=False)
    for axes, (title, shown) in zip(grid[0], panels.items(), strict=True):
        _time_axis(axes, shown, seconds)
        _lines(axes, shown, seconds)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.set(title=title, xlabel="n, the count of numbers")
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.14), ncols=2, frameon=False)
        axes.label_outer()
    figure.suptitle("Proving a hard instance impossible")


def _lines(axes: Axes, results: Sequence[Result], seconds: float) -> None:
    """A line an engine. A hollow triangle is a run that was ended: its true time is higher."""
    for engine in dict.fromkeys(result.contender for result in results):
        own = [result for result in results if result.contender == engine]
        colour, marker, line = _style(engine, results)
        done = [(each.workload.size, each.measurement.seconds) for each in own if each.measurement]
        sizes, times = [size or 0 for size, _ in done], [time for _, time in done]
        axes.plot(sizes, times, color=colour, marker=marker, linestyle=line, label=_label(engine))
        for ended in (each.workload.size or 0 for each in own if not each.measurement):
            axes.plot([*sizes[-1:], ended], [*times[-1:], seconds], line, color=colour, alpha=0.3)
            axes.plot(ended, seconds, "^", color="grey", fillstyle="none")


def _brevity(figure: Figure, results: Sequence[Result], seconds: float) -> None:
    """A labelled point an engine."""
    axes, labels = figure.subplots(), []
    _time_axis(axes, results, seconds)
    for result in results:
        colour, marker, _ = _style(result.contender, results)
        measured = result.measurement
        point = source_tokens(result) or 1, measured.seconds if measured else seconds
        fill = colour if measured else "none"
        axes.plot(*point, marker if measured else "^", color=colour, markerfacecolor=fill)
        label = _label(result.contender.removeprefix("golf/contest/"))
        labels.append(axes.annotate(label, point, (0, 0), textcoords="offset points", color=colour))
    axes.set_xscale("log")
    axes.margins(x=0.08, y=0.1)
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.0f}"))
    axes.xaxis.set_minor_formatter(NullFormatter())
    title = f"What brevity costs: the hard instance of {_BREVITY_SIZE} numbers"
    axes.set(title=title, xlabel="tokens of source")
    if not all(result.measurement for result in results):
        axes.legend(frameon=False)
    figure.draw_without_rendering()
    _spread(labels, [line.get_window_extent() for line in axes.lines[-len(labels) :]])


def _spread(labels: Sequence[Annotation], taken: list[Bbox]) -> None:
    """Put each label on the first side of its point where it covers the fewest others."""

    def overlaps(label: Annotation, place: tuple[int, int, str]) -> int:
        label.set(position=place[:2], horizontalalignment=place[2])
        return int(label.get_window_extent().count_overlaps(taken))

    for label in labels:
        overlaps(label, min(_LABEL_PLACES, key=partial(overlaps, label)))
        taken.append(label.get_window_extent())


def _label(engine: str) -> str:
    """matplotlib would take `$` for mathematics, and leave a leading `_` out of the legend."""
    return re.sub("^_", " _", shortened(engine).replace("$", r"\$"))


def _style(engine: str, results: Sequence[Result]) -> tuple[str, str, str]:
    """Colour tells the language, system or user's engine; marker and line, golfed or plain."""
    if _is_own(engine):
        own = list(dict.fromkeys(filter(_is_own, (result.contender for result in results))))
        return _OWN_COLOURS[own.index(engine) % len(_OWN_COLOURS)], "P", "-."
    if engine in _SYSTEM_COLOURS:
        return _SYSTEM_COLOURS[engine], "o", "-"
    known = engine_record(engine)
    colour = _COLOURS.get(known.language, "black")
    if engine not in ENGINES:
        return colour, "D", ":"
    return (colour, "s", "--") if known.plain else (colour, "o", "-")


def _is_own(engine: str) -> bool:
    return engine not in ENGINES and not engine.startswith("golf/")
