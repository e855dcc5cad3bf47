"""From a finished step to the journal, and from there to each viewer."""
