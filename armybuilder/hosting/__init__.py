"""What running a site takes: set-up, serving, limits and backups."""
