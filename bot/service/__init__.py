"""The running bot: who may use it, in what order they are served, and what it does unprompted."""
