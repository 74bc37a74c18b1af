import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { api } from "../backend";
import type { ActionName, Args } from "../state/actions";
import { useQuery } from "../state/query";
import { FormDialog } from "./Dialog";
import { Loaded } from "./layout";

interface Props<Name extends ActionName> {
  title: string;
  verb: string;
  action: Name;
  args: Args<Name>;
  onClose: () => void;
}

/** Asks before an action that cannot be undone. The yes counts only for the question that is on screen. */
export function FinalDialog<Name extends ActionName>({ title, verb, action, args, onClose }: Props<Name>): VNode {
  const [refusals, setRefusals] = useState(0);
  const plan = useQuery(() => api.Plan(action, args), [refusals], false);
  const agree = async (): Promise<void> => {
    try {
      await api.Agree(action, args, plan.data?.reply ?? "");
    } catch (failure) {
      setRefusals(refusals + 1);
      throw failure;
    }
  };
  return (
    <FormDialog title={title} verb={verb} danger disabled={!plan.data} onClose={onClose} onSubmit={agree}>
      <Loaded query={plan}>{({ reply }) => <p class="text">{reply}</p>}</Loaded>
    </FormDialog>
  );
}
