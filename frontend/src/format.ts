export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Go's errors are phrases; on screen they are sentences. */
export function sentence(text: string): string {
  return capital(text) + (/[.!?]$/.test(text) ? "" : ".");
}

export function count(n: number, noun: string): string {
  return `${n.toLocaleString()} ${noun}${n === 1 ? "" : "s"}`;
}

export function milliseconds(ms: number): string {
  if (ms < 1) return "<1 ms";
  return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

export function bytes(n: number): string {
  return n >= 1e9 ? `${(n / 1e9).toFixed(1)} GB` : `${Math.ceil(n / 1e6)} MB`;
}

/** Two decimals, or as many more as the amount has: a cost is never rounded down to nothing. */
export function dollars(micros: number): string {
  return (micros / 1e6).toLocaleString("en-US", { style: "currency", currency: "USD", maximumFractionDigits: 6 });
}

export function countdown(seconds: number): string {
  const s = Math.max(0, Math.ceil(seconds));
  const two = (n: number): string => String(Math.floor(n)).padStart(2, "0");
  const [hours, minutes] = [Math.floor(s / 3600), Math.floor((s % 3600) / 60)];
  return hours > 0 ? `${hours}:${two(minutes)}:${two(s % 60)}` : `${minutes}:${two(s % 60)}`;
}

// WebKit reports the C locale as a tag that Intl refuses.
const locale = /^[a-z]{2,3}(-[A-Z]{2})?$/.test(navigator.language) ? navigator.language : "en-US";
const clockFormat = new Intl.DateTimeFormat(locale, { timeStyle: "short" });
const dayFormat = new Intl.DateTimeFormat(locale, { weekday: "short", day: "numeric", month: "short" });
const dateFormat = new Intl.DateTimeFormat(locale, { dateStyle: "medium" });
const monthFormat = new Intl.DateTimeFormat(locale, { month: "long", year: "numeric" });

export function clock(at: string | number): string {
  return clockFormat.format(new Date(at));
}

export function day(at: string | number): string {
  const date = new Date(at);
  const days = Math.round((new Date(at).setHours(0, 0, 0, 0) - new Date().setHours(0, 0, 0, 0)) / 86_400_000);
  const format = date.getFullYear() === new Date().getFullYear() ? dayFormat : dateFormat;
  return ["Yesterday", "Today", "Tomorrow"][days + 1] ?? format.format(date);
}

export function moment(at: string | number): string {
  return `${day(at)}, ${clock(at)}`;
}

export function month(at: Date): string {
  return monthFormat.format(at);
}

export function fileName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}
