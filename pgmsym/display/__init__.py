"""Pictures, and values side by side. To draw a graph, use `pgmsym.graphs.draw`."""

# Nothing here knows a pgmsym type: each value hands over nodes, rows or lines.
from pgmsym.display.picture import Edge, Mark, Node, Picture
from pgmsym.display.rows import beside
from pgmsym.display.text import indented as indented

__all__ = ["Edge", "Mark", "Node", "Picture", "beside"]
