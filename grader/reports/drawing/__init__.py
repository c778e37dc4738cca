"""Pictures as inline SVG, PNG and tables. The geometry is here, the markup in `pictures.html`."""

from markupsafe import Markup

from grader.network.structure import Structure
from grader.pictures import Picture
from grader.reports.drawing import grids, network, plots
from grader.reports.pages import environment


def _macro(name: str, *values: object) -> Markup:
    return Markup(getattr(environment().get_template("pictures.html").module, name)(*values))


def draw(picture: Picture) -> Markup:
    match picture.kind:
        case "plot":
            return _macro("plot", picture, plots.chart(picture))
        case "matrix":
            return _macro("matrix", picture, grids.matrix_rows(picture))
        case "images":
            return _macro("images", picture, grids.image_rows(picture))
        case "unit-map":
            return _macro("unit_map", picture, grids.tiling(picture))
        case "table":
            return _macro("table", picture)


def draw_network(structure: Structure) -> Markup:
    return _macro("network", structure, network.diagram(structure))
