import shutil

import pytest

from proofcheck import prove
from proofcheck.report.sketches import sketch

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def sketched(formula, **options):
    outcome = prove(formula, **options)
    return sketch(outcome.answer.evidence, outcome.counterexample)


def test_a_point_is_drawn_along_a_parameter_inside_the_assumptions():
    drawn = sketched("x^2 <= x", assume="0 <= x <= 2")
    assert (min(drawn.xs), max(drawn.xs)) == pytest.approx((0, 2), abs=1e-6)
    assert drawn.series["left side"] == pytest.approx([x * x for x in drawn.xs])
    assert drawn.failing == [x > 1 for x in drawn.xs]


def test_a_family_is_drawn_as_a_ratio_on_logarithmic_axes():
    drawn = sketched("x <~ x^3", limit="x -> 0+")
    assert next(iter(drawn.series.values())) == pytest.approx([-2 * x for x in drawn.xs])


def test_a_model_is_drawn_with_its_functions():
    drawn = sketched("integral(x in [0, 1], f(x)) >= 1", assume="f: real -> [0, 1]")
    assert all(0 <= value <= 1 for value in drawn.series["f"])


def test_markdown_has_the_results_first(paper, run_cli):
    done = run_cli("report", "--format", "markdown", "--fuzz", 0)
    assert done.status == 0
    assert done.out.index("its printed proof is broken at slip") < done.out.index("### slip: refuted")


def test_a_manuscript_needs_no_lemma_files_and_is_never_overwritten(run_cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "We know that $1/16 = 0.625$ and $1 + 1 = 2$.\n"
    (tmp_path / "paper.md").write_text(text)
    assert run_cli("report", "paper.md", "-o", "paper.md").status == 2
    assert run_cli("report", "paper.md", "-o", "page.html").status == 0
    assert 'data-verdict="refuted"' in (tmp_path / "page.html").read_text(encoding="utf-8")
    assert (tmp_path / "paper.md").read_text() == text


def test_in_a_browser(paper, run_cli, tmp_path):
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not on PATH")
    assert run_cli("report", "--fuzz", 0, "-o", "page.html").status == 0
    with playwright.sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=chromium, args=QUIET).new_page(offline=True)
        seen = []
        page.on("request", lambda request: request.url.startswith(("file:", "data:")) or seen.append(request.url))
        page.on("pageerror", lambda error: seen.append(error))
        page.set_viewport_size({"width": 360, "height": 700})
        page.goto((tmp_path / "page.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert page.evaluate("[...document.images].map((image) => image.naturalWidth > 0)") == [True, True]
        assert page.locator("math msup").first.bounding_box()["height"] > 0
        assert page.locator(".graph path.faulty").count() == 1

        steps = page.locator(".step:visible")
        page.uncheck("[value=proved]")
        assert steps.count() == 2
        page.fill("[type=search]", "logarithm")
        assert steps.count() == 1
        page.click(".graph a.reached")
        assert steps.count() == 5
        page.emulate_media(media="print")
        assert not page.locator("[type=search]").is_visible()
        assert seen == []


def test_a_formula_too_wide_to_print_is_given_as_typed(lemmas, run_cli, tmp_path):
    wide = f"abs({' + '.join(f'x{i}' for i in range(40))}) >= 0"
    lemmas(a=f'r = Result("A")\nr.claim("{wide}")\nr.claim("y^2 >= 0")')
    run_cli("report", "--fuzz", 0, "-o", "page.html")
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert (page.count("<code>abs(x0 + x1"), page.count("<msup>"), page.count("<msub>")) == (1, 1, 0)
