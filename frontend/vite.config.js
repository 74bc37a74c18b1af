import { defineConfig } from "vite";

// Go embeds dist, so the folder must never be empty; a build would delete its tracked placeholder.
const keepPlaceholder = {
  name: "keep-placeholder",
  generateBundle() {
    this.emitFile({ type: "asset", fileName: ".keep", source: "" });
  },
};

export default defineConfig({
  base: "./",
  publicDir: "../build/icons",
  plugins: [keepPlaceholder],
  // The content security policy refuses data: addresses.
  build: {
    assetsInlineLimit: 0,
    modulePreload: false,
    target: ["safari16.4", "chrome111"],
    license: { fileName: "licenses.md" },
  },
});
