"""A test suite for the estimates in a maths paper."""
