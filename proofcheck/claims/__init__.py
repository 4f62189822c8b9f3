"""From lemma files to outcomes, in stages that can each be run again.

folder --loading--> Paper (text) --steps--> Plan (terms) --checking--> Run (outcomes)
"""
