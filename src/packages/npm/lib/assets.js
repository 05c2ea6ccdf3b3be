/** @file Behaviours, directors and styles: what a designer's files become. They never change, so races may share them. */

import { c, getText, putText } from "./heap.js";
import { load, putFile } from "./loading.js";
import { Owner, Resource, resourceOf } from "./resource.js";
import * as structs from "./structs.js";
import { checkWord, putList, setText, setZeros } from "./values.js";

/** @import { Content, Host } from "./loading.js" */

/**
 * @param {string} kind
 * @param {(address: number) => unknown} destroy
 * @param {Host} host
 * @param {(host: number, error: number) => number} call
 */
const make = (kind, destroy, host, call) => new Resource(kind, load(host, call, destroy), destroy);

/** @type {(paths: string[]) => [layers: number, count: number]} */
function putLayers(paths) {
  const layers = putList(paths, "the path", structs.sizeOfLayer, (at, path, name) => {
    setZeros(at, structs.sizeOfLayer);
    setText(at, path, name);
  });
  return [layers, paths.length];
}

/** @type {WeakMap<Resource, Map<structs.Part, readonly string[]>>} */
const knownNames = new WeakMap();

/** Names that work after the game has disposed of a behaviour that is still in use. */
export function namesOf(/** @type {Resource} */ behaviour, /** @type {structs.Part} */ part) {
  const parts = knownNames.get(behaviour) ?? new Map();
  if (!parts.has(part)) {
    const [at, kind] = [behaviour.lentAddress, checkWord(part, "the part", structs.wordsOfPart)];
    const length = c.kwit_behaviour_count(at, kind);
    parts.set(part, Object.freeze(Array.from({ length }, (_, i) => getText(c.kwit_behaviour_name(at, kind, i)))));
    knownNames.set(behaviour, parts);
  }
  return /** @type {readonly string[]} */ (parts.get(part));
}

/** What a racer or an agent wants, from YAML. */
export class Behaviour extends Owner {
  /** @type {(host: Host, call: (host: number, error: number) => number) => Behaviour} */
  static #make = (host, call) => new Behaviour(make("behaviour", c.kwit_behaviour_destroy, host, call));

  /**
   * A racer's behaviour: a built-in one such as "racer.yaml", or one of the host's files.
   * @param {string | string[]} paths Several are applied in order, such as a difficulty and then a personality.
   * @param {Host} host
   */
  static loadRacing(paths, host = {}) {
    return Behaviour.#make(host, (at, error) =>
      !Array.isArray(paths)
        ? c.kwit_racing_load(putText(paths, "the path"), at, error)
        : c.kwit_racing_load_layers(...putLayers(paths), at, error),
    );
  }

  /**
   * A racer's behaviour from its text.
   * @param {string} name Messages show it, and the paths in `extends` are relative to it.
   * @param {Content} content
   * @param {Host} host
   */
  static parseRacing(name, content, host = {}) {
    return Behaviour.#make(host, (at, error) => c.kwit_racing_parse(...putFile(name, content), at, error));
  }

  /**
   * A behaviour for Agents, which has only the inputs and manoeuvres that its own files declare.
   * @param {string | string[]} paths
   * @param {Host} host
   */
  static load(paths, host = {}) {
    return Behaviour.#make(host, (at, error) =>
      !Array.isArray(paths)
        ? c.kwit_behaviour_load(putText(paths, "the path"), at, error)
        : c.kwit_behaviour_load_layers(...putLayers(paths), at, error),
    );
  }

  /**
   * A behaviour for Agents from its text.
   * @param {string} name
   * @param {Content} content
   * @param {Host} host
   */
  static parse(name, content, host = {}) {
    return Behaviour.#make(host, (at, error) => c.kwit_behaviour_parse(...putFile(name, content), at, error));
  }

  /**
   * The names of its actions, channels, inputs or other parts.
   * @param {structs.Part} part
   */
  names(part) {
    return namesOf(resourceOf(this, "behaviour").live, part);
  }
}

/** Rubber-banding, or a script for a race. */
export class Director extends Owner {
  /** @type {(host: Host, call: (host: number, error: number) => number) => Director} */
  static #make = (host, call) => new Director(make("director", c.kwit_director_destroy, host, call));

  /**
   * @param {string} path "rubber_band.yaml" and "climb.yaml" are built in.
   * @param {Host} host
   */
  static load(path, host = {}) {
    return Director.#make(host, (at, error) => c.kwit_director_load(putText(path, "the path"), at, error));
  }

  /**
   * @param {string} name
   * @param {Content} content
   * @param {Host} host
   */
  static parse(name, content, host = {}) {
    return Director.#make(host, (at, error) => c.kwit_director_parse(...putFile(name, content), at, error));
  }
}

/** How one person drives: their speeds and their lines. */
export class Style extends Owner {
  /** @type {(host: Host, call: (host: number, error: number) => number) => Style} */
  static #make = (host, call) => new Style(make("style", c.kwit_style_destroy, host, call));

  /**
   * @param {string} path
   * @param {Host} host
   */
  static load(path, host = {}) {
    return Style.#make(host, (at, error) => c.kwit_style_load(putText(path, "the path"), at, error));
  }

  /**
   * @param {string} name
   * @param {Content} content
   * @param {Host} host
   */
  static parse(name, content, host = {}) {
    return Style.#make(host, (at, error) => c.kwit_style_parse(...putFile(name, content), at, error));
  }
}
