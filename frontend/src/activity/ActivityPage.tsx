import "./activity.css";
import type { VNode } from "preact";
import { Spend } from "../cloud/Spend";
import { Runs } from "../runs/Runs";
import { TabbedPage } from "../ui/layout";
import { Log } from "./Log";
import { Speed } from "./Speed";

export function ActivityPage(): VNode {
  return <TabbedPage title="Activity" tabs={{ Log, Runs, Spend, Speed }} />;
}
