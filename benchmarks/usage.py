"""What a process uses, as Linux reports it."""

import os
from contextlib import suppress
from pathlib import Path


def family(pid: int) -> list[int]:
    """The process, and its descendants that are alive."""
    children = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):  # it has just ended
            if int(_fields(stat)[1]) == pid:
                children.append(int(stat.parent.name))
    return [pid, *(member for child in children for member in family(child))]


def megabytes(pid: int, field: str = "VmRSS") -> float:
    """0 once it has ended. VmHWM is its peak."""
    with suppress(OSError):
        for line in Path(f"/proc/{pid}/status").read_text().splitlines():
            if line.startswith(f"{field}:"):
                return int(line.split()[1]) * 1024 / 1e6
    return 0.0


def processor_seconds(pid: int) -> float:
    user, system = _fields(Path(f"/proc/{pid}/stat"))[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _fields(stat: Path) -> list[str]:
    return stat.read_text().rpartition(")")[2].split()
