"""The narrowest cut between a network's input and its outputs."""

from collections import defaultdict, deque

from grader.network.flow import Flow

Node = tuple[str, str]
_OPEN = 2**62
_SINK = ("", "sink")


def _path(room: dict[Node, dict[Node, int]], source: Node) -> list[tuple[Node, Node]]:
    came, queue = {source: source}, deque([source])
    while queue and _SINK not in came:
        node = queue.popleft()
        for neighbour, left in room[node].items():
            if left and neighbour not in came:
                came[neighbour] = node
                queue.append(neighbour)
    path, node = [], _SINK
    while node in came and node != source:
        path.append((came[node], node))
        node = came[node]
    return path


def narrowest(flow: Flow) -> int:
    """The fewest numbers a row that separate the two: the greatest flow, if each value carries its size."""
    room: dict[Node, dict[Node, int]] = defaultdict(lambda: defaultdict(int))
    for name in flow.plan.shapes:
        room[name, "in"][name, "out"] = flow.plan.size(name)
    for stage in flow.stages:
        for source in stage.sources:
            for name in stage.op.outputs:
                room[source, "out"][name, "in"] = _OPEN
    for name in flow.network.outputs:
        room[name, "out"][_SINK] = _OPEN
    total = 0
    while path := _path(room, (flow.network.input, "in")):
        amount = min(room[start][end] for start, end in path)
        for start, end in path:
            room[start][end] -= amount
            room[end][start] += amount
        total += amount
    return total
