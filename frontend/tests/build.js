import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";

const root = resolve(import.meta.dirname, "../..");
// Not beside the program, so that no package picks it up.
export const bridge = join(root, "build/cache/bridge");

/** Gives Ollama the store in which the Go tests keep their chat model too. */
export const chat = {
  OLLAMA_MODELS: join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "max/test-ollama"),
  OLLAMA_NOPRUNE: "1",
};

async function freeAddress() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return `127.0.0.1:${port}`;
}

/** Keeps a MAX inside dir, with an Ollama of its own that has no model. */
export async function environment(dir) {
  return {
    ...process.env,
    MAX_HOME: join(dir, "home"),
    MAX_PAGE: join(root, "frontend/dist"),
    MAX_LIB: join(root, "build/bin/lib"),
    OLLAMA_HOST: await freeAddress(),
    OLLAMA_MODELS: join(dir, "ollama"),
    DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(dir, "no-bus")}`, // never the person's key store
  };
}

/** Builds the bridge, and gets whichever models are missing. */
export default async function build() {
  execFileSync("go", ["build", "-ldflags=-s", "-o", bridge, "./app/window/bridge"], { cwd: root, stdio: "inherit" });
  // Start at login looks for the supervisor beside the program.
  cpSync(join(root, "build/bin/max-supervisor"), join(bridge, "../max-supervisor"));
  const dir = mkdtempSync(join(tmpdir(), "max-"));
  const env = { ...(await environment(dir)), ...chat };
  execFileSync(bridge, ["config", "set", "local.model", "max-smollm2-360m"], { env });
  execFileSync(bridge, ["setup", "--basic"], { env });
  rmSync(dir, { recursive: true });
}
