"""Running jobs on other machines, through Dask. Only the run moves: measuring and scoring stay here."""

from collections.abc import Sequence
from importlib.util import find_spec
from ipaddress import ip_address
from urllib.parse import urlsplit

from grader.errors import GraderError
from grader.i18n import _
from grader.runs import Executor

__all__ = ["open_cluster"]


def open_cluster(address: str, kind: str, packages: Sequence[str] = ()) -> Executor:
    """Each machine runs its jobs in a sandbox of that `kind`."""
    address = _checked(address)
    if find_spec("distributed") is None:
        raise GraderError(_('--scheduler needs Dask. In the grader\'s folder: pip install ".[cluster]"'))
    from grader.cluster.coordinator import Cluster

    return Cluster(address, kind, tuple(packages))


def _checked(address: str) -> str:
    """Whoever can speak to a scheduler can read the hand-ins and forge their evidence."""
    address = address if "://" in address else f"tcp://{address}"
    try:
        parts = urlsplit(address)
        valid = parts.scheme in ("tcp", "tls") and parts.hostname and parts.port
    except ValueError:
        valid = False
    if not valid:
        raise GraderError(
            _("`{address}` is not a scheduler's address, such as tls://server:8786.", address=address)
        )
    if parts.scheme != "tls" and not _is_loopback(parts.hostname or ""):
        raise GraderError(
            _(
                "{address} would carry the students' work unencrypted. Start the cluster with TLS and give "
                "its tls:// address, or reach it through an SSH tunnel at localhost.",
                address=address,
            )
        )
    return address


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
