import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Fact } from "../api.gen";
import { api } from "../backend";
import { messageOf } from "../problems";
import { act, type Done } from "../state/actions";
import { useQuery } from "../state/query";
import { Field, FormDialog } from "../ui/Dialog";

interface Preview {
  text: string;
  saved?: string;
  refusal?: string;
}

async function preview(id: string, text: string): Promise<Preview> {
  try {
    const { result } = (await api.Plan("memory.correct", { id, text })) as Done<"memory.correct">;
    return { text, saved: result.saved };
  } catch (failure) {
    return { text, refusal: messageOf(failure) };
  }
}

/** Nothing can be saved until the sentence that it would become is on screen. */
export function CorrectDialog({ fact, onClose }: { fact: Fact; onClose: () => void }): VNode {
  const [text, setText] = useState(fact.statement);
  const { data } = useQuery(() => preview(fact.id, text), [text], false);
  return (
    <FormDialog
      title="Correct the fact"
      verb="Save"
      disabled={data?.text !== text || !data.saved}
      onClose={onClose}
      onSubmit={() => act("memory.correct", { id: fact.id, text })}
    >
      <Field label="What is true">
        <input required value={text} onInput={(event) => setText(event.currentTarget.value)} />
      </Field>
      <p class="quiet small">Write the whole statement, or only the new value. The old one stays in the history.</p>
      <p class="text" role="status">
        {data?.saved ? (
          <>
            <span class="quiet">MAX will save:</span> <strong>{data.saved}</strong>
          </>
        ) : (
          data?.refusal
        )}
      </p>
    </FormDialog>
  );
}
