"""Why a use case was refused. Each message is written for the player."""


class RefusedError(Exception):
    """The request makes no sense for the table as it is."""


class NotFoundError(RefusedError):
    pass


class MovedOnError(RefusedError):
    """The table is no longer at the version that the caller insisted on."""


class StaleEntryError(RefusedError):
    """Someone else has changed entries since the caller saw them."""

    def __init__(self, message: str, revisions: dict[str, str]) -> None:
        super().__init__(message)
        self.revisions = revisions
