import pytest

from dialog_lsp.language.phrases import PhraseMatcher

EXAMPLES = [
    ("order", "I want to order a pizza"),
    ("order", "bring me some food"),
    ("cancel", "I want to cancel my order"),
    ("cancel", "stop"),
    ("quit", "Stop!"),
    ("bill", "Пришлите счёт за доставку"),
    ("like", "👍"),
]


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("STOP...", ["cancel", "quit"]),
        ("пришлите, счет за доставку", ["bill"]),
        ("👍", ["like"]),
        ("stop it", []),
        ("", []),
    ],
)
def test_exact(text, labels):
    assert PhraseMatcher(EXAMPLES, "en").exact(text) == labels


@pytest.mark.parametrize(
    ("text", "label"),
    [("two pizzas", "order"), ("cnacel that", "cancel"), ("где счета", "bill"), ("zebra", None), ("", None)],
)
def test_nearest(text, label):
    ranked = PhraseMatcher(EXAMPLES, "en").ranked(text)
    assert (ranked[0][0] if ranked else None) == label
    assert all(0 < score < 1 for _, score in ranked)


def test_no_examples():
    assert PhraseMatcher([], "en").ranked("anything") == []
