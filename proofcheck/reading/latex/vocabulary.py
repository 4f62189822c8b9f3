"""What the standard commands of LaTeX mathematics are, as far as reading needs to know."""


def commands(names: str) -> tuple[str, ...]:
    return tuple(f"\\{name}" for name in names.split())


def word_set(names: str) -> frozenset[str]:
    return frozenset(names.split())


def _spellings(table: dict[str, str]) -> dict[str, str]:
    return {other: usual for usual, others in table.items() for other in others.split()}


GREEK = frozenset(
    commands(
        "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa varkappa lambda mu nu xi pi "
        "varpi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma "
        "Upsilon Phi Psi Omega varGamma varDelta varTheta varLambda varSigma varPhi varPsi varOmega ell hbar"
    )
)
ALIASES = _spellings(
    {
        "\\le": r"\leq \leqslant \leqq \eqslantless ≤ ⩽ ≦",
        "\\ge": r"\geq \geqslant \geqq \eqslantgtr ≥ ⩾ ≧",
        "\\ne": r"\neq ≠",
        "<": r"\lt",
        ">": r"\gt",
        ":=": r"\coloneqq \coloneq \Coloneqq \triangleq \defeq \eqdef \colonequals ≔ ≜",
        "=:": r"\eqqcolon \eqcolon ≕",
        ":": r"\colon \vcentcolon",
        "\\lesssim": "≲",
        "\\gtrsim": "≳",
        "\\approx": r"≈ \thickapprox",
        "\\asymp": "≍",
        "\\ll": "≪",
        "\\gg": "≫",
        "\\in": "∈",
        "\\infty": "∞",
        "\\to": r"\rightarrow \longrightarrow →",
        "\\implies": r"\Rightarrow \Longrightarrow ⇒ ⟹",
        "\\impliedby": r"\Leftarrow \Longleftarrow",
        "\\iff": r"\Leftrightarrow \Longleftrightarrow ⇔ ⟺",
        "\\cdot": r"· ⋅ \cdotp",
        "\\times": "×",
        "-": "− –",
        "*": r"\ast ∗",
        "/": r"\div ÷ \slash",
        "\\dots": r"\ldots \cdots \dotsc \dotsb \dotsm \dotso \hdots … ⋯",
        "\\frac": r"\dfrac \tfrac \cfrac \nicefrac \sfrac",
        "\\binom": r"\dbinom \tbinom",
        "\\{": r"\lbrace",
        "\\}": r"\rbrace",
        "[": r"\lbrack",
        "]": r"\rbrack",
        "(": r"\lparen",
        ")": r"\rparen",
        "|": r"\vert",
        "\\|": r"\Vert ‖",
        "\\lfloor": "⌊",
        "\\rfloor": "⌋",
        "\\lceil": "⌈",
        "\\rceil": "⌉",
        "\\wedge": r"\land ∧",
        "\\vee": r"\lor ∨",
        "\\hat": r"\widehat",
        "\\tilde": r"\widetilde",
        "\\bar": r"\overline \widebar",
        "\\mathbf": r"\bm \boldsymbol \pmb \symbf \mathbold",
        "\\mathbb": r"\mathbbm \mathds \Bbb",
        "\\mathrm": r"\mathup \mathsf \mathtt \mathit",
        "\\text": r"\textrm \textit \textbf \textsf \texttt \textup \textnormal \textsc \mbox \hbox \emph",
        "\\intertext": r"\shortintertext",
        "\\quad": r"\qquad \hfill \hfil",
        "\\\\": r"\cr \newline",
        "\\setminus": r"\backslash \smallsetminus",
        "\\emptyset": r"\varnothing ∅",
    }
)
IGNORED = frozenset(
    commands(
        "displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits displaylimits nonumber notag qed "
        "qedhere nobreak allowbreak leavevmode middle mathstrut strut displaybreak noindent mathopen mathclose "
        "mathop mathrel mathbin mathord mathinner mathpunct ensuremath boxed smash lefteqn shoveleft shoveright "
        "mathclap mathllap mathrlap small footnotesize scriptsize tiny large Large normalsize delimsize ! / par "
        "MoveEqLeft num mathnormal ignorespaces"
    )
)
"""Commands with no meaning of their own. An argument of one is left as a group."""
DISCARDED = frozenset(commands("label tag phantom hphantom vphantom vspace noalign index footnote ref eqref cite"))
"""Commands that are dropped with their argument."""
THIN_SPACES = frozenset(("~", "\\ ", *commands(", ; : > thinspace medspace thickspace enspace enskip space")))
SIZES = {
    **{
        f"\\{size}{end}": side
        for size in ("big", "Big", "bigg", "Bigg")
        for end, side in zip("lrm", "lr ", strict=True)
    },
    **dict.fromkeys(commands("big Big bigg Bigg"), " "),
    **dict.fromkeys(commands("left mleft"), "l"),
    **dict.fromkeys(commands("right mright"), "r"),
}
"""For each sizing command, the side that it puts its delimiter on: "l", "r", or " " for either."""
SIDED_BARS = {"\\lvert": ("|", "l"), "\\rvert": ("|", "r"), "\\lVert": ("\\|", "l"), "\\rVert": ("\\|", "r")}
CLOSERS = {
    "(": (")", "]"),
    "[": ("]", ")"),
    "\\{": ("\\}",),
    "\\lfloor": ("\\rfloor",),
    "\\lceil": ("\\rceil",),
    "\\langle": ("\\rangle",),
    "\\llbracket": ("\\rrbracket",),
}
FONTS = frozenset(commands("mathbf mathbb mathcal mathscr mathfrak mathrm operatorname"))
OLD_FONTS = {"\\rm": "\\mathrm", "\\bf": "\\mathbf", "\\cal": "\\mathcal", "\\sf": "\\mathrm", "\\it": "\\mathrm"}
ACCENTS = frozenset(commands("hat tilde bar check breve dot ddot vec underline mathring acute grave"))
ARITIES = {
    **dict.fromkeys((*FONTS, *ACCENTS, "\\sqrt", "\\substack", "\\pmod", "\\underbrace", "\\overbrace"), 1),
    **dict.fromkeys(commands("frac binom overset underset stackrel"), 2),
}
LAYOUTS = word_set(
    "equation align aligned alignat alignedat flalign gather gathered multline multlined split eqnarray "
    "displaymath math dmath IEEEeqnarray subequations"
)
"""Environments that only arrange a formula in rows."""

RELATIONS = {
    "<": "lt", "\\le": "le", "=": "eq", ":=": "eq", "=:": "eq", "\\ne": "ne", "\\ge": "ge", ">": "gt",
    "\\lesssim": "lesssim", "\\ll": "lesssim", "\\gtrsim": "gtrsim", "\\gg": "gtrsim", "\\asymp": "asymp",
    "\\approx": "asymp", "\\sim": "sim", "\\to": "tends", "\\lessapprox": "lesssim_log", "\\gtrapprox": "gtrsim_log",
    "\\nleq": "gt", "\\ngeq": "lt", "\\nless": "ge", "\\ngtr": "le",
}  # fmt: skip
"""The relations between numbers, as keys of `build.RELATIONS`."""
INCLUSIONS = frozenset(commands("subset subseteq subsetneq supset supseteq supsetneq Subset"))
ALL_RELATIONS = frozenset(RELATIONS) | INCLUSIONS | frozenset(
    commands(
        "in notin ni equiv cong simeq propto prec preceq succ succeq preccurlyeq succcurlyeq mapsto longmapsto "
        "leftarrow gets uparrow downarrow nearrow searrow rightharpoonup hookrightarrow perp parallel mid nmid "
        "models vdash doteq lll ggg sqsubseteq leadsto xrightarrow negated"
    )
)  # fmt: skip
SET_OPERATIONS = frozenset(commands("cup cap setminus sqcup triangle"))
OPERATIONS = SET_OPERATIONS | {"+", "-", "/", "*", *commands("cdot times pm mp vee wedge circ otimes oplus star")}

FUNCTIONS = frozenset(commands("log ln lg exp sin cos tan cot sec csc sinh cosh tanh coth arcsin arccos arctan erf"))
BINDERS = frozenset(
    commands("sum prod int iint iiint oint fint sup inf lim limsup liminf varlimsup varliminf bigvee bigwedge arg")
)
OPERATORS = frozenset(commands("Re Im det dim deg gcd ker Pr nabla partial #"))
"""Standard operators that give a number which the reader does not interpret."""
WORDS = word_set(
    "Var var Cov cov Pr Prob dist diam vol Vol rank sgn sign poly polylog Tr KL TV gcd lcm det dim "
    "OPT ALG MSE RSS SNR LHS RHS SIZE TIME SPACE"
)
"""Names that people type without a backslash, and that are no product of letters."""
NOT_PRODUCTS = word_set("abs sqrt eps mod len err cost loss const for all the and opt val AND XOR NOT MAJ NAND")
