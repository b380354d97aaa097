"""The public contract: a document's bytes to a Force and back, and the shape of its report."""
