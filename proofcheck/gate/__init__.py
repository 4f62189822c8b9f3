"""The gate on revisions of a manuscript. `review` runs it."""
