"""Laying out the map in another process, so that the window's own stays free."""

from contextlib import closing

from lsadesk.errors import LsaDeskError
from lsadesk.indexing.processes import Child, Parent
from lsadesk.space.arrays import Floats
from lsadesk.space.layout import tsne_plane


def lay_out(vectors: Floats) -> Floats:
    with closing(Child("lsadesk.indexing.laying_out", OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")) as child:
        child.send(vectors)
        points: Floats | None = next(child.messages(), None)
    if points is None:
        raise LsaDeskError("The map could not be laid out. Close other programs to free memory, and try again.")
    return points


def main() -> None:
    parent = Parent()
    parent.send(tsne_plane(parent.receive()))


if __name__ == "__main__":
    main()
