"""Running a portal: serving, backups, checks, metrics, samples, and the site's own pages."""
