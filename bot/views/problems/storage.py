"""Why a user's data cannot be reached."""

from bot.language.translation import _


def failed(fault: str) -> str:
    # Translators: {fault} is the operating system's own message.
    return _("The server's storage failed: {fault}.", fault=fault)


# English: only the command line prints it.
def no_user(user_id: int, folder: str) -> str:
    return f"There is no user {user_id} in {folder}."
