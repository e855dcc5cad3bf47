"""A language model in a seat. Only `endpoint` needs the `openai` package."""
