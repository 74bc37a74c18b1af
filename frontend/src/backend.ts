import type { Bindings, Events } from "./api.gen";

declare global {
  interface Window {
    go: { api: { API: Bindings } };
    runtime: {
      EventsOn: <Name extends keyof Events>(name: Name, listener: (data: Events[Name]) => void) => () => void;
      BrowserOpenURL: (url: string) => void;
      ClipboardSetText: (text: string) => Promise<boolean>;
      OnFileDrop: (listener: (x: number, y: number, paths: string[]) => void, onlyOnTargets: boolean) => void;
    };
  }
}

/** The Go side. Wails puts it in place before the page's scripts run. */
export const api: Bindings = window.go.api.API;

export const runtime = window.runtime;
