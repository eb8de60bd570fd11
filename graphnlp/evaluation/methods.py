"""Which methods to compare, and which options each of them gets."""

from collections.abc import Sequence
from typing import Any

from graphnlp.errors import InputError
from graphnlp.evaluation.protocols import Policies
from graphnlp.methods.registry import DEFAULT_METHOD, METHODS, options_of
from graphnlp.verdicts.policy import policy_for


def policies_for(
    methods: str | Sequence[str],
    *,
    threshold: float | None = None,
    positive: str | None = None,
    **options: Any,
) -> Policies:
    """Names may be joined by commas. `all` includes `llm` only if its address is given."""
    given = {option: value for option, value in options.items() if value is not None}
    everything = [name for name in METHODS if name != "llm" or "llm_url" in given]
    typed = (methods if isinstance(methods, str) else ",".join(methods)).replace(",", " ").split()
    names = [name for each in typed for name in (everything if each == "all" else [each])]
    takes = {name: options_of(name) for name in names or [DEFAULT_METHOD]}
    if unused := given.keys() - {option for own in takes.values() for option in own}:
        raise InputError(
            f"The option '{min(unused).replace('_', '-')}' belongs to none of these methods: "
            f"{', '.join(takes)}. Leave it out, or add its method with --method."
        )
    return {
        name: policy_for(
            name, threshold=threshold, positive=positive, **{o: given[o] for o in own if o in given}
        )
        for name, own in takes.items()
    }
