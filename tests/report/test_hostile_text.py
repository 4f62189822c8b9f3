"""Markup, control characters and workflow commands stay text in every format."""

import json

import pytest

NASTY = "<script>alert(1)</script>\x1b[2J\u202e\n::error::x ##[error]y [a](http://b) @c `d` %0A"


@pytest.fixture
def hostile(lemmas):
    code = f"""
    text = {NASTY!r}
    r = Result(text, conventions={{"c": text}}, title=text)
    r.claim("x < 0", id=text, label=text, erratum="w" * 66 + " ::warning::wrapped", says=text, headline=True)
    r.claim("1 < 2", id="::error::id", rests_on=text)
    r.open_step(says=text, reason=text)
    r.claim(text)
    """
    return lemmas(**{"<script>,a::b\n::error::c": code}, __init__=f"paper = Paper({NASTY!r}, reference={NASTY!r})")


def commands(output):
    return [line for line in output.splitlines() if line.lstrip().startswith("::") or "##[" in line]


@pytest.mark.parametrize("format", ["text", "json", "sarif", "github"])
def test_check(hostile, run_cli, format):
    output = run_cli("check", "--format", format, "--fuzz", 0).out
    assert "alert(1)" in output
    assert all(line.isprintable() for line in output.split("\n"))
    if format == "github":
        assert [line.split()[0] for line in output.splitlines()] == ["::error", "::warning", "::notice"]
        assert all(line.split("::")[1].count(",") == 2 and "##[" not in line for line in output.splitlines())
    else:
        assert not commands(output)
    if format == "json":
        assert "<script>" not in output
        assert json.loads(output)["claims"][0]["id"] == NASTY


@pytest.mark.parametrize("format", ["html", "markdown"])
def test_report(hostile, run_cli, tmp_path, format):
    run_cli("report", "--format", format, "--fuzz", 0, "-o", "page")
    page = (tmp_path / "page").read_text(encoding="utf-8")
    assert "&lt;script" in page
    assert page.count("<script") == (format == "html")
    assert "\x1b" not in page
    assert "\u202e" not in page
    if format == "markdown":
        assert not commands(page)
        assert "\\[a\\](http" in page
