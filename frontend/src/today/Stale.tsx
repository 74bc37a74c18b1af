import type { VNode } from "preact";

/** Go's sentence on the age of a copy, which it gives only if that may be out of date. */
export function Stale({ text }: { text?: string }): VNode {
  return <>{text && <p class="row small stale">{text}</p>}</>;
}
