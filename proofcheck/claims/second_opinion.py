"""cvc5's answer to the very text that z3 found unsatisfiable."""

CVC5_SECONDS = 10


def ask_cvc5(query: str) -> str:
    """Gives "sat", "unsat" or "unknown". Run it in a worker: cvc5's own time limit is soft."""
    import cvc5

    terms = cvc5.TermManager()
    solver, symbols = cvc5.Solver(terms), cvc5.SymbolManager(terms)
    solver.setOption("nl-cov", "true")
    solver.setOption("tlimit-per", str(1000 * CVC5_SECONDS))
    logic = "QF_NIRA" if " Int)" in query else "QF_NRA"
    parser = cvc5.InputParser(solver, symbols)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, f"(set-logic {logic})\n{query}\n(check-sat)", "query")
    # A command that fails returns its error as text, so only a lone answer counts.
    output = ""
    while not (command := parser.nextCommand()).isNull():
        output += command.invoke(solver, symbols)
    return output.strip() if output.strip() in ("sat", "unsat") else "unknown"
