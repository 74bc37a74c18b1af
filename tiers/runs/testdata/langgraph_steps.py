# /// script
# dependencies = ["langgraph>=1.3,<1.4", "langgraph-checkpoint-sqlite"]
# ///
"""Prints the milliseconds that LangGraph takes for one checkpointed step. Usage: FILE STEPS"""

import sys
import time
from typing import TypedDict

from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import END, START, StateGraph

path, steps = sys.argv[1], int(sys.argv[2])


class State(TypedDict):
    count: int


graph = StateGraph(State)
graph.add_node("count", lambda state: {"count": state["count"] + 1})
graph.add_edge(START, "count")
graph.add_conditional_edges("count", lambda state: END if state["count"] == steps else "count")
with SqliteSaver.from_conn_string(path) as saver:
    runnable = graph.compile(checkpointer=saver)
    start = time.perf_counter()
    runnable.invoke({"count": 0}, {"configurable": {"thread_id": "1"}, "recursion_limit": steps + 1}, durability="sync")
    print((time.perf_counter() - start) * 1000 / steps)
