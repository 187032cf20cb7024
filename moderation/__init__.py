"""Reports, the audit log and the admin site, and whatever must reach into every other app."""
