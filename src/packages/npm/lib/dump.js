/** @file Dumps of decisions, for the inspector. */

import { TextSink, written } from "./callbacks.js";
import { check } from "./errors.js";
import { c, putText, scoped } from "./heap.js";
import { load } from "./loading.js";
import { addressOf, Owner, Resource } from "./resource.js";
import * as structs from "./structs.js";
import { checkUint32 } from "./values.js";

/** @param {structs.DumpDescInit} options */
function create(options) {
  const sink = options.keepSeconds ? undefined : new TextSink();
  /** @param {number} dump */
  const destroy = (dump) => {
    c.kwit_dump_destroy(dump);
    sink?.close();
  };
  try {
    const address = load({}, (host, error) => {
      const desc = structs.writeDumpDesc(structs.blankDumpDesc(), options, "the dump");
      if (sink) c.connectDump(desc, sink.id);
      return c.kwit_dump_create(desc, host, error);
    });
    return { resource: new Resource("dump", address, destroy), sink };
  } catch (error) {
    sink?.close();
    throw error;
  }
}

/** A recording, as JSON Lines. Race.record and Agents.record start one, and disposing of it ends it. */
export class Dump extends Owner {
  #sink;

  /**
   * For the package's own use.
   * @param {structs.DumpDescInit} options
   */
  constructor(options) {
    const { resource, sink } = create(options);
    super(resource);
    this.#sink = sink;
  }

  /**
   * What it has recorded since the last call, which joins onto the earlier text to make one file. A flight recorder,
   * which is a dump with `keepSeconds`, gives a whole file of its last seconds each time.
   */
  read() {
    const dump = addressOf(this, "dump");
    check(c.kwit_dump_status(dump));
    return this.#sink?.take() ?? scoped(() => written((sink) => check(c.kwit_dump_write(dump, sink))));
  }

  /**
   * Marks the present moment on a timeline.
   * @param {number} id The racer's or the agent's.
   * @param {string} text
   */
  note(id, text) {
    scoped(() => check(c.kwit_dump_note(addressOf(this, "dump"), checkUint32(id, "id"), putText(text, "text"))));
  }
}
