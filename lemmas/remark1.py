"""Remark 1: rates for a function of smoothness k on [0,1]^d, with noise and without."""

from proofcheck import Result

remark1 = Result("Remark 1", "k >= 1", "d >= 1", integer="n, k, d", limit="n -> oo", fixed="k, d")
remark1.cited(says="with Gaussian noise the optimal rate is n^(-k/(2k+d))", source="[16]", id="remark1.noisy")
remark1.claim("n^(-1/2) = o(n^(-k/(2*k+d)))", id="remark1.noisy.slower", headline=True)
remark1.cited(says="without noise the rate is n^(-k/d)", source="[12]", id="remark1.noiseless")
remark1.claim(
    "n^(-k/d) = o(n^(-1))",
    assume="k > d",
    says='the remark says "in some cases"; they are those with k > d',
    id="remark1.noiseless.faster",
    headline=True,
)
