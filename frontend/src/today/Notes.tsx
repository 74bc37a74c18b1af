import { Pencil, Plus, StickyNote, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { NoteView } from "../api.gen";
import { api } from "../backend";
import { moment } from "../format";
import { act } from "../state/actions";
import { useQuery } from "../state/query";
import { undoable } from "../state/toast";
import { Button } from "../ui/Button";
import { useDialog } from "../ui/Dialog";
import { Empty, More, Section } from "../ui/layout";
import { TextDialog } from "../ui/TextDialog";

const pageSize = 20;

export function Notes(): VNode {
  const notes = useQuery(
    async () => (await api.Notes())?.sort((a, b) => Date.parse(b.At) - Date.parse(a.At)) ?? [],
  ).data;
  const [shown, setShown] = useState(pageSize);
  const [dialog, open] = useDialog();
  const edit = (note?: NoteView): void =>
    open((close) => (
      <TextDialog
        title={note ? "Edit the note" : "Add a note"}
        label="Note"
        rows={5}
        text={note?.Text}
        onClose={close}
        onSave={(text) => (note ? act("note.change", { id: note.ID, label: text }) : act("note.add", { label: text }))}
      />
    ));
  return (
    <Section
      title="Notes"
      actions={
        <Button look="plain" icon={Plus} label="Add a note" onClick={() => edit()}>
          Add
        </Button>
      }
    >
      {notes?.length === 0 && <Empty icon={StickyNote}>Try “take a note”.</Empty>}
      {notes?.slice(0, shown).map((note) => (
        <div key={note.ID} class="row">
          <div class="grow">
            <p class="text">{note.Text}</p>
            <p class="quiet small">{moment(note.At)}</p>
          </div>
          <div class="row-actions">
            <Button icon={Pencil} label={`Edit the note ${note.Text.slice(0, 40)}`} onClick={() => edit(note)} />
            <Button
              icon={Trash2}
              label={`Delete the note ${note.Text.slice(0, 40)}`}
              onClick={() => undoable(act("note.delete", { id: note.ID }))}
            />
          </div>
        </div>
      ))}
      {notes && notes.length > shown && <More onClick={() => setShown(shown + pageSize)} />}
      {dialog}
    </Section>
  );
}
