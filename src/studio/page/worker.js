/** @file A worker that holds one engine. It is sent the compiled module first, and then requests. */

import { Engine } from "./engine.js";

/** @import { Request } from "./client.js" */

/** @type {WebAssembly.Module} */
let module;
/** @type {Engine} */
let engine;

/** Keeps what comes before any damage, as the tool does with a dump that is cut off. @param {Blob} blob */
async function unpacked(blob) {
  const [first, second] = new Uint8Array(await blob.slice(0, 2).arrayBuffer());
  if (first !== 0x1f || second !== 0x8b) return blob.arrayBuffer();
  const reader = blob.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const parts = [];
  try {
    for (let part = await reader.read(); !part.done; part = await reader.read()) parts.push(part.value);
  } catch (cause) {
    if (!parts.length) throw new Error("its gzip data are damaged", { cause });
  }
  return new Blob(parts).arrayBuffer();
}

/** @param {Request} request */
async function answer({ id, changed, command, operands, options, dump }) {
  for (const [path, text] of changed) {
    if (text === undefined) engine.files.delete(path);
    else engine.files.set(path, text);
  }
  try {
    if (dump) engine.addDump(operands[0], await unpacked(dump));
    const answer = engine.run(command, operands, options);
    postMessage({ id, answer }, { transfer: answer.attachments.map(({ buffer }) => buffer) });
  } catch (cause) {
    // A trap leaves the instance's memory in an unknown state.
    engine = Object.assign(new Engine(module), { files: engine.files });
    const err = `${operands[0] ?? command}: the engine has stopped: ${cause}`;
    postMessage({ id, answer: { status: 1, out: "", err, attachments: [], read: [] } });
  }
}

addEventListener("message", ({ data }) => {
  if (data instanceof WebAssembly.Module) engine = new Engine((module = data));
  else answer(data);
});
