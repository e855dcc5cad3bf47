"""The parts of `teahouse arena` that need the registry, a script or a model."""
