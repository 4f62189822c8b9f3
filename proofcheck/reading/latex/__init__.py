"""LaTeX formulas. The reader consumes every token, or says what it could not read and where."""
