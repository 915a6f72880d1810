"""Claims under any assumptions: take the connectives apart, and refute each case by arithmetic."""
