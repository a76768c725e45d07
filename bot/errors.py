class UserError(Exception):
    """Something that the user or the operator can put right. Its text names the cause and is shown as it is."""
