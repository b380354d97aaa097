"""The checks. Each yields findings, and reads permissions from the plan."""
