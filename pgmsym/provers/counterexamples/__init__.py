"""The search for an admissible point at which the assumptions hold and the claim fails."""
