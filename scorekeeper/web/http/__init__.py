"""What every request passes through: guards, links, limits and errors."""
