"""`teahouse check`: the conformance tests that every game must pass."""
