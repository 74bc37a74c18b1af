import { CircleAlert, type LucideIcon } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useId } from "preact/hooks";
import { go, place } from "../state/app";
import type { Query } from "../state/query";
import { Button } from "./Button";

interface Titled {
  title: string;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function PageHeader({ title, actions }: Titled): VNode {
  return (
    <header class="page-header">
      <h1>{title}</h1>
      {actions}
    </header>
  );
}

export function Page({ title, actions, children }: Titled): VNode {
  return (
    <>
      <PageHeader title={title} actions={actions} />
      <div class="scroll" key={place.value.tab} tabIndex={0} role="group" aria-label={title}>
        <div class="column stack">{children}</div>
      </div>
    </>
  );
}

/** A page of several views, by name. */
export function TabbedPage({ title, tabs }: { title: string; tabs: Record<string, () => VNode> }): VNode {
  const names = Object.keys(tabs);
  const current = place.value.tab ?? names[0] ?? "";
  const View = tabs[current];
  const links = names.map((name) => (
    <button key={name} type="button" aria-current={name === current} onClick={() => go(place.value.page, name)}>
      {name}
    </button>
  ));
  return (
    <Page
      title={title}
      actions={
        <nav class="tabs" aria-label={`${title} views`}>
          {links}
        </nav>
      }
    >
      {View && <View />}
    </Page>
  );
}

export function Section({ title, actions, children }: Titled): VNode {
  const id = useId();
  return (
    <section aria-labelledby={id}>
      <div class="section-header">
        <h2 id={id}>{title}</h2>
        {actions}
      </div>
      <div class="card rows">{children}</div>
    </section>
  );
}

export function Empty({ icon: Icon, children }: { icon: LucideIcon; children: ComponentChildren }): VNode {
  return (
    <div class="empty">
      <Icon aria-hidden />
      <p>{children}</p>
    </div>
  );
}

/** A problem, with what mends it. */
export function Callout({ title, actions, children }: Titled): VNode {
  return (
    <div class="callout" role="alert">
      <CircleAlert aria-hidden />
      <div class="grow">
        <strong>{title}</strong>
        <p>{children}</p>
      </div>
      {actions}
    </div>
  );
}

/** Shows a query's result or its failure, and nothing while it first loads. */
export function Loaded<T>({ query, children }: { query: Query<T>; children: (data: T) => ComponentChildren }): VNode {
  if (query.error) return <Callout title="This could not be loaded">{query.error}</Callout>;
  return <>{query.data !== undefined && children(query.data)}</>;
}

export function Badge({
  tone = "",
  children,
}: {
  tone?: "" | "good" | "warn" | "bad";
  children: ComponentChildren;
}): VNode {
  return <span class={`badge ${tone}`}>{children}</span>;
}

/** Go's messages put commands in backticks. They become code; all of it stays text. */
export function Prose({ text }: { text: string }): VNode {
  return <>{text.split(/`([^`\n]+)`/).map((part, i) => (i % 2 ? <code key={i}>{part}</code> : part))}</>;
}

export function More({ onClick }: { onClick: () => void }): VNode {
  return (
    <div class="row more">
      <Button look="plain" onClick={onClick}>
        Show more
      </Button>
    </div>
  );
}
