"""The definitions and standing hypotheses of Section 1. Their formulas are in setting.py."""

from proofcheck import Result

from .setting import risks

section = Result("Section 1", risks)
section.definition("P on Lambda has the marginals mu and (nu0, nu1)", id="setup.joint")
section.definition("the density f of mu is at most M almost everywhere", id="eq1", label="(1)")
section.definition("h(b) is the indicator of the region on and above the graph of b", id="c1.horizon", label="C1")
section.definition("Omega is where h(b0) = 1, for one fixed b0 in K", id="eq2", label="(2)")
section.definition("the eps-tube around the boundary of Omega has mass at most C*eps^gamma", id="c2", label="C2")
section.definition("I is the minimax squared error in L2(mu), for this one mu and all of K", id="eq3", label="(3)")

Result("Section 1.1").definition("the Hellinger and Kullback-Leibler distances", id="eq7", label="(7)")
