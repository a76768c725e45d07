"""Files to drafts and problems, and back."""
