"""The claims of one paper, as printed, in its own symbols."""

from proofcheck import Paper

paper = Paper(
    "Minimax learning rates for estimating binary classifiers under margin conditions",
    reference="arXiv:2505.10628v1",
    order=[
        "Abstract",
        "Remark 1",
        "Section 1",
        "Section 1.1",
        "Section 1.2",
        "Lemma 2",
        "Lemma 3",
        "Lemma 4",
        "Section 1.3",
        "Theorem 5",
        "Remark 6",
        "Corollary 7",
        "Section 2",
        "Remark 8",
        "Lemma 9",
        "Remark 10",
        "Lemma 11",
        "A.2.1",
        "A.2.2",
        "A.2.3",
    ],
)
