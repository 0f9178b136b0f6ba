import { copyFile, readFile, rm, writeFile } from "node:fs/promises";
import { basename, relative, resolve } from "node:path";
import { build } from "esbuild";

const outputDirectory = "../src/cubewright/app/static";
/** The entry point that each HTML file preloads, besides `main.tsx`. */
const PAGE_MODULES = { index: "main.tsx", history: "HistoryPage.tsx", cube: "CubePage.tsx" };

/**
 * esbuild makes a chunk for each set of entry points that share a module. If every dynamic import
 * also reaches `main.tsx`, all the modules of `main.tsx` have the same set, and form one chunk.
 */
const mergeMainChunks = {
  name: "merge-main-chunks",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
      kind === "dynamic-import"
        ? { path: `./${relative(".", resolve(resolveDir, path))}`, namespace: "dynamic" }
        : undefined,
    );
    onLoad({ filter: /./, namespace: "dynamic" }, ({ path }) => ({
      contents: `import "./src/main.tsx"; export * from ${JSON.stringify(path)};`,
      resolveDir: ".",
    }));
  },
};

await rm(outputDirectory, { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: [
    "src/main.tsx",
    "src/icon.svg",
    { in: "src/devices/stackmat/worklet.ts", out: "stackmat-worklet" },
  ],
  loader: { ".svg": "copy" },
  outdir: outputDirectory,
  chunkNames: "chunks/[name]-[hash]", // the server lets browsers cache this directory forever
  bundle: true,
  splitting: true, // the timer opens without three.js or uPlot
  minify: true,
  format: "esm",
  target: ["es2022", "safari16"],
  metafile: true,
  plugins: [mergeMainChunks],
});

const outputs = Object.entries(metafile.outputs);
for (const [path] of outputs) {
  if (/chunks\/.*\.css$/.test(path)) await rm(path); // main.css has every rule
}

// Without preloads, the browser finds each level of imports only after it has loaded the last.
const template = await readFile("src/index.html", "utf8");
for (const [page, module] of Object.entries(PAGE_MODULES)) {
  const [path, { imports }] = outputs.find(
    ([, { entryPoint = "" }]) => basename(entryPoint) === module,
  );
  const chunks = imports.filter(({ kind }) => kind === "import-statement");
  const links = [...chunks.map((chunk) => chunk.path), path].map(
    (file) => `<link rel="modulepreload" href="${file.replace(outputDirectory, "/static")}" />`,
  );
  const html = template.replace("</head>", `${links.join("")}</head>`);
  await writeFile(`${outputDirectory}/${page}.html`, html);
}

for (const library of ["preact", "@preact/signals", "three", "uplot", "@noble/ciphers"]) {
  await copyFile(
    `node_modules/${library}/LICENSE`,
    `${outputDirectory}/LICENSE-${library.replace(/\W+/g, "")}.txt`,
  );
}
