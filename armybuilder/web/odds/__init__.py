"""The pages about odds: the calculator, Compare, and a force at a glance."""
