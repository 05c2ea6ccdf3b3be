/** @file The shapes of a dump's lines (docs/dumps.md), and of what the tool packs into the page. */

/**
 * @typedef {object} Package
 * @property {string} name of the dump
 * @property {string[]} notes what was thinned or cut
 * @property {string} [run] of the watch that made the page, or "" for a race that none did
 * @property {string} outline every line but for the bulk of each decision, packed
 * @property {string[]} details that bulk, `chunk_size` decisions to a packed chunk
 * @property {number} chunk_size
 * @property {string} detailed "1" for each decision whose bulk was kept, "0" for the others
 */

/**
 * Where a recording's trees are kept until they are asked for.
 * @typedef {object} Store
 * @property {string} name
 * @property {string[]} notes
 * @property {string} [detailed] as a package's; without it, every decision has its bulk
 * @property {number} chunk_size
 * @property {(number: number) => Promise<Detail[]>} chunk
 */

/** @typedef {{agent: number, t: number, text: string}} Mark a moment that the page itself lights on the timeline */
/** @typedef {number | {param: number}} Tunable */
/** @typedef {[file: number, line: number, column: number]} Place */
/** @typedef {{at: Place, keys?: string[]}} Source a definition, or a patch and the keys that it gives */
/** @typedef {{at?: Place, sources?: Source[]}} Written */
/** @typedef {number | "NaN" | null} Reading */
/** @typedef {{name: string, unit?: string, help?: string, flag?: boolean, categories?: [number, string][], words?: Map<number, string>}} Input */
/** @typedef {Input & {family?: string | null, default?: Tunable}} Variable */

/**
 * @typedef {object} TreeNode
 * @property {string} kind
 * @property {string} [name]
 * @property {Tunable} [value]
 * @property {string} [input]
 * @property {string} [of]
 * @property {boolean} [same_target]
 * @property {Tunable} [delay]
 * @property {Tunable} [smooth]
 * @property {string[]} [is]
 * @property {number[]} [children]
 * @property {string} [compensation]
 * @property {Tunable} [threshold]
 * @property {Tunable[]} [range]
 * @property {{name: string, numbers: Tunable[], samples: number[]}} [curve]
 * @property {Tunable[]} [to]
 * @property {Tunable} [weight]
 * @property {Place} [at]
 * @property {Source[]} [sources]
 */

/**
 * @typedef {object} Action
 * @property {string} name
 * @property {number} channel
 * @property {number | null} list
 * @property {number} score
 * @property {number | null} keep
 * @property {Tunable} [weight]
 * @property {Tunable} [rank]
 * @property {Tunable} [min_score]
 * @property {Tunable} [inertia]
 * @property {Tunable} [min_time]
 * @property {Tunable} [cooldown]
 * @property {Tunable} [chance]
 * @property {string} [do]
 * @property {Place} [at]
 * @property {Source[]} [sources]
 */

/**
 * @typedef {object} Behaviour
 * @property {"behaviour"} type
 * @property {number} id
 * @property {string} name
 * @property {({name: string, value: number} & Written)[]} params
 * @property {Input[]} inputs
 * @property {Variable[]} [variables]
 * @property {{name: string, family: string, inputs: Input[]}[]} lists
 * @property {{name: string, policy: string}[]} channels
 * @property {Action[]} actions
 * @property {TreeNode[]} nodes
 * @property {string[]} steps
 * @property {{path: string, text: string, label?: string}[]} files with the label that the page gives each
 */

/** @typedef {{name: string, left: number[], right: number[]}} Ribbon */
/** @typedef {{name: string, length: number, ribbons: Ribbon[], gates: {name: string, across: number[]}[], spots: {tag: string, at: number[], radius: number}[]}} Track */
/** @typedef {{type: "line", id: number, points: number[]}} RacingLine */
/** @typedef {{type: "agent", id: number, name?: string, size?: number[], line?: number}} Entrant */

/** @typedef {{name: string, capacity: number, button: number | null}} Meter */

/**
 * @typedef {object} Header
 * @property {"header"} type
 * @property {number} [laps]
 * @property {Track} [track]
 * @property {string[]} [terms]
 * @property {Meter[]} [meters]
 * @property {Behaviour[]} behaviours
 * @property {RacingLine[]} [lines]
 * @property {Entrant[]} agents
 */

/** @typedef {{x: number, y: number, z: number, heading: number, speed: number, distance: number, lap: number, place: number}} Pose */
/** @typedef {{steer: number, throttle: number, brake: number, reverse?: boolean, drift?: boolean, handbrake?: boolean, warp?: boolean, use?: number, hold?: number, backwards?: boolean, buttons?: number, power?: number}} Controls */
/** @typedef {{aim: number[], speed: number, lane: number, wish: number, reflexes?: string[]}} Steering */
/** @typedef {{t: number, agent: number, pose?: Pose, controls?: Controls, steering?: Steering, meters?: Record<string, number>}} Moment */
/** @typedef {Moment & {type: "pose", player?: boolean}} Passing */

/**
 * @typedef {Moment & {
 *   type: "decision", behaviour: number, winners: (number | null)[], targets: (number | null)[],
 *   steps?: (number | null)[], why: string[], scores: (number | null)[], detail: number
 * }} Decision
 */

/**
 * @typedef {object} Detail
 * @property {number[]} held
 * @property {number[]} [params]
 * @property {Reading[]} inputs
 * @property {[target: number | null, value: number][][]} [variables]
 * @property {[id: number, ...inputs: Reading[]][][]} lists
 * @property {number[][][]} nodes
 * @property {[action: number, place: number, scores: number[]][]} [keep]
 * @property {[node: number, place: number, value: number | null][]} [derived]
 * @property {[action: number, place: number, bar: string, seconds?: number][]} [barred]
 * @property {number[][]} [candidates]
 */

/** @typedef {{type: "event", t: number, agent: number, event: string, what?: string, other?: number | null}} Happening */
/** @typedef {{type: "hazards", t: number, moving: boolean, hazards: {kind: string, x: number, y: number, radius: number, vx?: number, vy?: number}[]}} Hazards */
/** @typedef {{type: "gates", t: number, shut: boolean[]}} Gates */
/** @typedef {{id: string, text: string, advice: string, x?: number, y?: number}} Finding */
/** @typedef {{type: "health", t: number, agent: number, findings: Finding[]}} Health */
/** @typedef {{type: "words", words?: [number, string][]}} Words any line may have the member */
/** @typedef {Decision | Passing} Sample */
/** @typedef {Header | Behaviour | RacingLine | Entrant | Sample | Happening | Hazards | Gates | Health | Words} Line */
/** @typedef {{t: number, end: number, action: string | null}} Span */

/**
 * @typedef {object} Agent
 * @property {number} id
 * @property {string} name
 * @property {number[]} [size]
 * @property {number} [line]
 * @property {Decision[]} decisions
 * @property {Sample[]} samples
 * @property {Happening[]} events
 * @property {Health[]} health
 * @property {Map<string, Span[]>} spans by channel
 */

export {};
