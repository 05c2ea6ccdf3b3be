/**
 * @file Writes the studio as one page, and its licences beside it. src/packages/studio/build.sh runs it.
 *
 *     node bundle.js OUT VERSION ENGINE.wasm NAME=LICENCE_FILE...
 */

import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const HERE = fileURLToPath(new URL(".", import.meta.url));
const INSPECTOR = join(HERE, "../inspector/page");
/** The page may run its own scripts, and can reach nothing else. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob:; worker-src blob:; style-src 'unsafe-inline'; img-src data:";

/** @param {string[]} parts of a path */
function textOf(...parts) {
  return readFileSync(join(...parts), "utf8");
}

/** @param {string} text */
function escaped(text) {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

/** A module with all that it imports, and the npm packages that went into it. @param {string} name */
async function bundle(name) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: HERE,
    entryPoints: [`page/${name}`],
    alias: { inspector: INSPECTOR },
    loader: { ".yaml": "text" },
    target: "es2022",
    bundle: true,
    minify: true,
    legalComments: "none",
    metafile: true,
    write: false,
  });
  const packages = Object.keys(metafile.inputs).flatMap(
    (path) => /^node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? [],
  );
  // esbuild escapes a closing tag, but an opening comment would also change how the element is read.
  return { script: outputFiles[0].text.replaceAll("<!--", "\\x3c!--"), packages };
}

/** @param {string} name of an npm package */
function licenceOf(name) {
  const folder = join(HERE, "node_modules", name);
  const files = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
  if (!files.length) throw new Error(`the package ${name} has no licence file`);
  return [name, files.map((file) => textOf(folder, file)).join("\n")];
}

const [out, version, engine, ...named] = process.argv.slice(2);
const [page, worker] = await Promise.all(["main.js", "worker.js"].map(bundle));
const licences = [
  ...named.map((pair) => [pair.slice(0, pair.indexOf("=")), textOf(pair.slice(pair.indexOf("=") + 1))]),
  ...[...new Set([...page.packages, ...worker.packages])].sort().map(licenceOf),
]
  .map(([name, text]) => `==== ${name} ====\n\n${text.trim()}\n`)
  .join("\n");
const markup = textOf(HERE, "page/studio.html")
  .replace("@VERSION@", version)
  .replace("@LICENCES@", () => escaped(licences));

writeFileSync(join(out, "LICENSES.txt"), licences);
writeFileSync(
  join(out, "kartwit-studio.html"),
  `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>kartwit studio</title>
<link rel="icon" href="data:,">
<style>
${textOf(INSPECTOR, "page.css")}${textOf(HERE, "page/studio.css")}</style>
</head>
<body>
${markup}<template id="inspector-markup">
${textOf(INSPECTOR, "page.html")}</template>
<script id="engine" type="text/plain">${gzipSync(readFileSync(engine), { level: 9 }).toString("base64")}</script>
<script id="worker" type="text/plain">${worker.script}</script>
<script>${page.script}</script>
</body>
</html>
`,
);
