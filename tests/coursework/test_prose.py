import pytest

from genlib.coursework.pages.prose import prose


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (r"As $\lambda \to \infty$", "As <var>λ → ∞</var>"),
        (r"$10^{-3} w_j$", "<var>10<sup>-3</sup> w<sub>j</sub></var>"),
        (r"$$\|w\|^2$$", "<var>‖w‖<sup>2</sup></var>"),
        (r"$N_\text{test}$", "<var>N<sub>test</sub></var>"),
        (r"$\frac{a}{b}$", r"<var>\frac{a}{b}</var>"),
        ("costs $10 and brings $40, or $5-$6", "costs $10 and brings $40, or $5-$6"),
        (r"\$10 for $n$", "$10 for <var>n</var>"),
        ("`$x_1$` is **code**", "<code>$x_1$</code> is <strong>code</strong>"),
        ("$<b>x^<i>$", "<var>&lt;b&gt;x^&lt;i&gt;</var>"),
    ],
)
def test_simple_maths_is_readable_and_everything_else_stays_text(typed, shown):
    assert prose(typed) == shown
