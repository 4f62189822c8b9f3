"""From text to terms: plain formulas, LaTeX formulas, and whole documents."""
