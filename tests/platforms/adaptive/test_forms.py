"""Entities that a cloud recognizer nests in one another."""

from types import SimpleNamespace

import pytest

from dialog_lsp.platforms.adaptive.runtime.forms.form import Form
from dialog_lsp.platforms.adaptive.runtime.forms.schema import Schema


def placed(name, values):
    return {name: values, "$instance": {name: [{"startIndex": 0, "endIndex": 12}] * len(values)}}


@pytest.mark.parametrize(("option", "assigned"), [(0, ["ham", "kale"]), (1, ["ham"])])
def test_several_values_in_one_entity_are_a_guess(option, assigned):
    form = Form(Schema({"properties": {"Extras": {"type": "array", "$entities": ["extra"]}}}), {})
    turn = {"recognized": {"entities": placed("ExtrasProperty", [placed("extra", [["ham"], ["kale"]])])}}
    form.take(turn, "ham and kale", SimpleNamespace(guess=lambda options, assumption: option))
    values = []
    form.raise_next(turn, lambda event, task: values.append(task["value"]["value"]))
    assert values == assigned
