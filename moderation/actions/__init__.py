"""What moderators and reporters do. An act is checked, done and logged in one short transaction."""
