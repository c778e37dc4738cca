def absent(module: str, name: str) -> Exception:
    """What the stand-in lacks is the environment's fault, and is reported as a missing library."""
    if name.startswith("_"):
        return AttributeError(name)
    return ModuleNotFoundError(f"{module}.{name} needs the real torchvision", name="torchvision")
