"""Values may hold keys and options that format 2 lacks, and outcomes are worked out anew."""

revision = "3"
down_revision = "2"


def upgrade() -> None:
    """Format 2's values read as they are."""
