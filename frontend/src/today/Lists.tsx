import { Circle, ListChecks, Pencil, Plus, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import type { ListView } from "../api.gen";
import { api } from "../backend";
import { capital } from "../format";
import { act } from "../state/actions";
import { useQuery } from "../state/query";
import { attempt, undoable } from "../state/toast";
import { Button } from "../ui/Button";
import { useDialog } from "../ui/Dialog";
import { Empty, Loaded } from "../ui/layout";
import { TextDialog } from "../ui/TextDialog";

export function Lists(): VNode {
  const [dialog, open] = useDialog();
  const create = (): void =>
    open((close) => (
      <TextDialog
        title="Add a list"
        label="Name"
        onClose={close}
        onSave={(name) => act("list.create", { list: name })}
      />
    ));
  return (
    <section aria-label="Lists">
      <div class="section-header">
        <h2>Lists</h2>
        <Button look="plain" icon={Plus} label="Add a list" onClick={create}>
          Add
        </Button>
      </div>
      <Loaded query={useQuery(api.Lists)}>
        {(lists) =>
          lists?.length ? (
            <div class="pair">
              {lists.map((list) => (
                <List key={list.Name} list={list} />
              ))}
            </div>
          ) : (
            <div class="card">
              <Empty icon={ListChecks}>Try “add oats to the shopping list”.</Empty>
            </div>
          )
        }
      </Loaded>
      {dialog}
    </section>
  );
}

function List({ list: { Name: name, Items: items } }: { list: ListView }): VNode {
  const [dialog, open] = useDialog();
  const add = async (box: HTMLInputElement): Promise<void> => {
    const text = box.value;
    if (!text.trim()) return;
    box.value = "";
    if (!(await attempt(act("list.add", { list: name, items: [text] })))) box.value ||= text;
  };
  return (
    <div class="card list">
      <div class="item">
        <h3 class="grow">{capital(name)}</h3>
        <Button
          icon={Trash2}
          label={`Delete the ${name} list`}
          onClick={() => undoable(act("list.delete", { list: name }))}
        />
      </div>
      <ul>
        {items?.map(({ ID: id, Text: text }) => (
          <li key={id} class="item">
            <Button icon={Circle} label={`Tick off ${text}`} onClick={() => undoable(act("list.remove", { id }))} />
            <span class="grow">{text}</span>
            <Button
              icon={Pencil}
              label={`Edit ${text}`}
              onClick={() =>
                open((close) => (
                  <TextDialog
                    title="Edit the item"
                    label="Item"
                    text={text}
                    onClose={close}
                    onSave={(next) => act("list.change", { id, to: next })}
                  />
                ))
              }
            />
          </li>
        ))}
      </ul>
      <input
        aria-label={`Add to the ${name} list`}
        placeholder="Add an item"
        onKeyDown={(event) => {
          if (event.key === "Enter" && !event.isComposing) void add(event.currentTarget);
        }}
      />
      {dialog}
    </div>
  );
}
