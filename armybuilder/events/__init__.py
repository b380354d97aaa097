"""Events: an organiser's terms, the lists that players hand in, and who may see each."""
