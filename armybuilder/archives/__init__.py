"""All that an account holds as one file, and taking such a file into an account."""
