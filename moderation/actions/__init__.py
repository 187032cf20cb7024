"""What moderators and reporters do. Each act is checked, done and logged in one transaction."""
