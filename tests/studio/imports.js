/** @file Lets Node.js find "inspector/..." as the bundler does. Give it to `node --import`. */

import { register } from "node:module";
import { isMainThread } from "node:worker_threads";

export function resolve(specifier, context, next) {
  const own = specifier.replace(/^inspector\//, new URL("../../src/inspector/page/", import.meta.url).href);
  return next(own, context);
}

// The hooks run on a thread of their own, which imports this file again.
if (isMainThread) register(import.meta.url);
