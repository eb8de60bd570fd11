"""ROC, calibration and learning curves, side by side in one picture."""

from pathlib import Path

from matplotlib import colormaps, rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator
from sklearn.metrics import roc_curve

from graphnlp._plumbing.output import Target, output_file
from graphnlp.errors import InputError
from graphnlp.evaluation.metrics import reliability
from graphnlp.evaluation.predictions import BASELINE
from graphnlp.evaluation.results import Evaluation

FORMATS = (".png", ".svg", ".pdf")
_GUIDE = {"color": "0.6", "linestyle": "--", "linewidth": 1}
_FEWEST_ON_LINE = 10
_SHADES = colormaps["tab20"](range(20))
_COLOURS = [*_SHADES[::2], *_SHADES[1::2]]


def check_plot_name(target: Target) -> None:
    if Path(target).suffix.lower() not in FORMATS:
        raise InputError(f"Cannot draw {target}: end its name with one of {', '.join(FORMATS)}.")


def save_plots(evaluation: Evaluation, target: Target) -> None:
    check_plot_name(target)
    with rc_context({"text.parse_math": False}), output_file(target) as file:
        figure_of(evaluation).savefig(file, format=Path(target).suffix[1:].lower(), dpi=130)


def figure_of(evaluation: Evaluation) -> Figure:
    """The first two panels are for the evaluation's `positive` label against the rest."""
    if evaluation.positive is None:
        raise InputError("The plots are of labels, and these comments have none. Leave out --plot.")
    panels = 3 if evaluation.learning_curve else 2
    figure = Figure(figsize=(4.3 * panels, 4.8), layout="constrained")
    axes = [figure.add_subplot(1, panels, number + 1) for number in range(panels)]
    _draw_probabilities(evaluation, evaluation.positive, axes[0], axes[1])
    if evaluation.learning_curve:
        _draw_learning(evaluation, axes[2])
    for each in axes:
        each.spines[["top", "right"]].set_visible(False)
        each.grid(color="0.92")
    lines = {line.get_label(): line for each in axes for line in each.get_lines()}
    named = [line for label, line in lines.items() if not str(label).startswith("_")]
    figure.legend(handles=named, loc="outside lower center", ncols=3 * panels - 2, frameon=False)
    return figure


def _draw_probabilities(evaluation: Evaluation, label: str, left: Axes, right: Axes) -> None:
    outcomes = evaluation.outcomes
    rows, positive = outcomes.truth >= 0, outcomes.labels.index(label)
    holds = outcomes.truth[rows] == positive
    for each in left, right:
        each.plot([0, 1], [0, 1], **_GUIDE)  # type: ignore[arg-type]
    for method, colour in zip(evaluation.methods, _COLOURS, strict=False):
        probabilities = outcomes.methods[method].probabilities[rows, positive]
        if 0 < holds.sum() < len(holds):
            left.plot(*roc_curve(holds, probabilities)[:2], color=colour)
        claimed, seen, sizes = reliability(holds, probabilities)
        steady = sizes >= _FEWEST_ON_LINE
        right.plot(claimed[steady], seen[steady], color=colour, label=method)
        right.scatter(claimed, seen, s=6 + 200 * sizes / sizes.sum(), color=colour, zorder=3)
    left.set(title=f"ROC: {label}", xlabel="False positive rate", ylabel="Recall")
    right.set(
        title="Calibration (larger dots hold more comments)",
        xlabel=f"Probability given to {label}",
        ylabel=f"Share labelled {label}",
    )


def _draw_learning(evaluation: Evaluation, axes: Axes) -> None:
    points = evaluation.learning_curve
    sizes = [point.comments for point in points]
    colours = dict(zip(evaluation.methods, _COLOURS, strict=False))
    for method in points[0].macro_f1:
        style = _GUIDE if method == BASELINE else {"color": colours[method], "marker": "."}
        axes.plot(sizes, [point.macro_f1[method] for point in points], label=method, **style)
    axes.set(title="Learning curve", xlabel="Training comments", ylabel="Macro F1", xscale="log")
    axes.set_xticks(sizes, [f"{size:,}" for size in sizes])
    axes.xaxis.set_minor_locator(NullLocator())
