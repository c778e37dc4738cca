"""Libraries that the teacher's run has and this computer lacks."""

from importlib import metadata

from grader.measurements import Measurements

_PACKAGES = {"keras": "tensorflow", "skimage": "scikit-image", "torchvision": "torch"}
"""Where a package is not named after its module."""


def to_install(measurements: Measurements) -> list[str]:
    """As pip's requirements. Only what our extras name: any other module may be a typing error."""
    modules = {error.missing_library for error in measurements.errors.values() if error.missing_library}
    if not modules or measurements.language != "python":
        return []
    from packaging.requirements import Requirement

    wanted = {_PACKAGES.get(module, module) for module in modules}
    return [
        f"{one.name}{one.specifier}"
        for one in map(Requirement, metadata.requires("grader") or ())
        if one.name.removesuffix("-cpu") in wanted and one.marker and one.marker.evaluate({"extra": "all"})
    ]
