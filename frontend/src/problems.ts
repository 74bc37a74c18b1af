import type { ProblemReport } from "./api.gen";
import { sentence } from "./format";

type Data = Partial<Record<string, string>>;

export const providers: Record<string, string> = {
  anthropic: "Anthropic",
  openai: "OpenAI",
  xai: "xAI",
  google: "Google",
};

const localModel: Data = {
  not_installed: "Ollama is not installed. Get it from ollama.com/download, then use Downloads in Settings › Models.",
  no_model: "The language model is not on this PC yet. Get it under Downloads in Settings › Models.",
  unreachable: "Ollama does not answer. Start it, then try again.",
  cloud_model: "The chosen model runs in a cloud, not on this PC. Choose another in Settings › Models.",
};

function cloudModel({ setting }: Data): string {
  if (setting?.startsWith("price.")) return "This cloud model has no price. Give it one in Settings › Cloud.";
  if (setting?.startsWith("cloud.enabled."))
    return "This cloud model is switched off. Switch it on in Settings › Cloud.";
  return "MAX needs a cloud model that is switched on and has a price. Set one up in Settings › Cloud.";
}

function keyMissing({ provider = "", variable }: Data): string {
  if (variable) return `The environment variable ${variable} should hold the key, but it is empty.`;
  return `MAX has no key for ${providers[provider] ?? "this provider"}. Give it one in Settings › Cloud.`;
}

function hostRefused({ host = "that host", offline }: Data): string {
  if (offline === "true") return `MAX is offline, so it did not contact ${host}. Change that in Settings › General.`;
  return `MAX did not contact ${host}. If you trust it, add it to the allowed hosts in Settings › General.`;
}

function damagedData({ backup }: Data): string {
  const remedy = backup ? " Settings › General lists the backups that you can go back to." : "";
  return `MAX’s database cannot be read and seems damaged.${remedy}`;
}

/** By code. The message is Go's own account of the cause, which may be shown but is never read. */
type Wordings = Record<string, (data: Data, message: string) => string>;

function noPassword({ variable }: Data, message: string): string {
  if (!variable) return `${sentence(message)} Enter it, and connect again.`;
  return `The environment variable ${variable} should hold the password, but it is empty. Set it, then restart MAX.`;
}

/** A part that MAX does not download: a package on Linux, and elsewhere files to unpack. */
function missingPart(debian: string, download: string): (data: Data, message: string) => string {
  return ({ system, folder = "the model folder" }, message) =>
    `${sentence(message)} ` +
    (system === "linux" ? `Install the package ${debian}.` : `Unpack ${download} into ${folder}.`);
}

const connectionWordings: Wordings = {
  bad_address: (_, message) => `${sentence(message)} Check what you entered.`,
  bad_certificate: (_, message) =>
    `${sentence(message)} No password was sent to it. Check the address, or ask whoever runs the server.`,
  needs_oauth: (_, message) => `${sentence(message)} For a calendar, use its published link; for contacts, a file.`,
  no_key_store: () =>
    "This PC has no key store that MAX can use for the password. " +
    "Put it in an environment variable, restart MAX, and give the variable’s name here.",
  no_password: noPassword,
  no_tls: (_, message) => `${sentence(message)} Try its address with imaps:// or smtps:// in front.`,
  unknown_host: ({ host = "that host" }) => `MAX cannot find ${host}. Check its spelling, and that this PC is online.`,
  unreachable: () => "The server does not answer. Check its address and that this PC is online, or try again later.",
  wrong_password: ({ secret }, message) =>
    `${sentence(message)} ` +
    (secret === "token"
      ? "Make a new one in Home Assistant, in an administrator’s profile, under Security."
      : "Most providers want an app password here, not the one for their website."),
};

const wordings: Wordings = {
  audit_broken: () => "MAX changes nothing while its audit log is broken. Accept the break in Activity to go on.",
  backup_failed: ({ folder = "its folder" }) => `MAX could not make a backup. Check the free space in ${folder}.`,
  bad_arguments: () => "MAX could not use what was entered.",
  budget: () => "The monthly budget does not cover this. Raise it in Settings › Cloud.",
  cloud_model: cloudModel,
  damaged_data: damagedData,
  download_failed: (_, message) => `${sentence(message)} Try again, or copy the models from a folder.`,
  file_exists: () => "That file holds something else, so MAX left it alone. Choose another name.",
  host_refused: hostRefused,
  invalid: ({ cause }, message) => (cause ? `Not changed: ${cause}.` : sentence(message)),
  key_missing: keyMissing,
  key_taken: (_, message) => `${sentence(message)} Choose another.`,
  kiwix_missing: missingPart("kiwix-tools", "kiwix-tools from download.kiwix.org"),
  local_model: ({ reason = "" }, message) => localModel[reason] ?? `${sentence(message)} See Settings › Health.`,
  model_missing: ({ model }) =>
    `${model ? `The ${model}` : "A"} model is missing or damaged. Get it under Downloads in Settings › Models.`,
  needs_yes: () => "What this would do has changed. Read it again before you agree.",
  no_global_keys: ({ command = "max talk" }, message) =>
    `${sentence(message)} In your desktop’s keyboard settings, bind a key to the command \`${command}\` instead.`,
  no_key_store: () => "This PC has no key store that MAX can use. Press Set key in Settings › Cloud for another way.",
  not_listening: () => "MAX is not listening yet. You can type.",
  not_waiting: ({ status }) =>
    status === "sending" ? "This request is already on its way." : "This request no longer waits for you.",
  request_changed: () => "The request has changed since it was shown. Read it again before you approve it.",
  wordnet_missing: missingPart("wordnet-base", "WordNet’s database files from wordnet.princeton.edu"),
};

/** A problem in the window's terms: its cause, then where to mend it. */
export function explain({ code, message, data }: ProblemReport): string {
  return wordings[code]?.(data ?? {}, message) ?? sentence(message);
}

/** As explain, for a connection. Some codes, such as no_key_store, have another remedy there. */
export function explainConnection(problem: ProblemReport): string {
  return connectionWordings[problem.code]?.(problem.data ?? {}, problem.message) ?? explain(problem);
}

/** A binding's error holds its report as JSON. Any other error gets the code "failed". */
export function problemOf(error: unknown): ProblemReport {
  const text = error instanceof Error ? error.message : String(error);
  try {
    const { code, message, data } = JSON.parse(text) as Partial<ProblemReport>;
    if (code && message !== undefined) return { code, message, data };
  } catch {
    // The error is the page's own, or Wails's.
  }
  return { code: "failed", message: text };
}

export function messageOf(error: unknown): string {
  return explain(problemOf(error));
}
