"""Runs the unit tests, the lit tests and the self-checking programs."""
