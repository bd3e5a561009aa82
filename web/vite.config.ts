import { readFileSync } from "node:fs";
import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";

/** Vite lists the licences of bundled scripts. Fonts and styles need theirs too. */
function licences(packages: string[]): Plugin {
  return {
    name: "licences",
    generateBundle() {
      for (const name of packages) {
        this.emitFile({
          type: "asset",
          fileName: `assets/licenses/${name.split("/").at(-1)}.txt`,
          source: readFileSync(new URL(`node_modules/${name}/LICENSE`, import.meta.url)),
        });
      }
    },
  };
}

/** KaTeX offers each font in three formats, and every browser takes the first. */
const woff2Only: Plugin = {
  name: "woff2-only",
  enforce: "pre",
  transform: (css, id) =>
    id.endsWith("katex.min.css") ? css.replace(/,url\([^)]+\.(woff|ttf)\) format\("\w+"\)/g, "") : null,
};

/** Mermaid's many chunks share a few names. Their package's name keeps them from being renumbered. */
function chunkName(moduleIds: string[]): string {
  const name = /@mermaid-js\/([^/]+)/.exec(moduleIds.at(-1) ?? "")?.[1];
  return name ? `assets/mermaid/${name}-[name].js` : "assets/[name].js";
}

const server = { target: "http://127.0.0.1:8080", ws: true, changeOrigin: false };

export default defineConfig({
  base: "./",
  plugins: [
    woff2Only,
    react(),
    tailwindcss(),
    licences(["@fontsource-variable/inter", "@fontsource-variable/jetbrains-mono", "tailwindcss"]),
  ],
  resolve: { tsconfigPaths: true },
  server: { proxy: { "/api": server, "/preview.html": server } },
  build: {
    assetsInlineLimit: 0,
    license: { fileName: "assets/licenses/scripts.md" },
    rolldownOptions: {
      // dist is committed, and names without hashes keep its diffs small. The
      // server busts caches by serving assets/ under a digest of its contents.
      output: {
        entryFileNames: "assets/[name].js",
        chunkFileNames: ({ moduleIds }) => chunkName(moduleIds),
        assetFileNames: "assets/[name][extname]",
        codeSplitting: {
          groups: [
            { name: "vendor", test: /node_modules/, tags: ["$initial"] },
            { name: "shell", tags: ["$initial"] },
          ],
        },
      },
    },
  },
});
