"""Every page but the builder, the accounts and the admin."""
