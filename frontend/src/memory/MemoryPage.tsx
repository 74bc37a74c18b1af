import "./memory.css";
import type { VNode } from "preact";
import { TabbedPage } from "../ui/layout";
import { Documents } from "./Documents";
import { Facts } from "./Facts";

export function MemoryPage(): VNode {
  return <TabbedPage title="Memory" tabs={{ Facts, Documents }} />;
}
