"""Rules text and the trace, in English and Chinese, made from the same data that runs."""
