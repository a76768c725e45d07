"""The words for each `Reason`. A function is named after its cause, and is given its facts."""
