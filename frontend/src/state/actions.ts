import type { Actions } from "../actions.gen";
import type { TurnRecord } from "../api.gen";
import { api } from "../backend";

export type ActionName = keyof Actions;
export type Args<Name extends ActionName> = Actions[Name]["args"];
/** The record of an action that was done. */
export type Done<Name extends ActionName> = Omit<TurnRecord, "result"> & { result: Actions[Name]["result"] };

/** Calls an action for a control. The click is the yes to a guarded action; a final one needs a FinalDialog. */
export function act<Name extends ActionName>(action: Name, args: Args<Name>): Promise<Done<Name>> {
  return api.Do(action, args) as Promise<Done<Name>>;
}

/** Calls an action as a turn, so that the next words can answer its reply. The caption stands for the request. */
export function converse<Name extends ActionName>(
  action: Name,
  args: Args<Name>,
  caption: string,
): Promise<TurnRecord> {
  return api.Converse(action, args, caption);
}

/** An empty value restores the default. */
export function setSetting(key: string, value: string | boolean): Promise<Done<"config.set">> {
  return act("config.set", { key, value: String(value) });
}

export function mute(on: boolean): Promise<unknown> {
  return setSetting("voice.mute", on);
}
