"""What a keeper is told before publishing: likely slips, and the effect on stored forces."""
