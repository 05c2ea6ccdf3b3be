import assert from "node:assert/strict";
import test from "node:test";
import { Agents, Behaviour, init } from "kartwit";

await init();

const GUARD = `
kartwit: 1
inputs:
  hunger: {range: [0, 100]}
  alert: {type: flag, default: false}
  weather: {categories: [dry, wet], default: dry}
  food.distance: {range: [0, 10]}
targets: {food: {most: 4}}
variables: {fear: {range: [0, 1], changes: [{event: scared, add: 0.25}]}}
events: {scared: {}}
actions:
  idle: {score: 0.2}
  eat:
    for_each: food
    score: {product: [{input: hunger}, {input: food.distance, range: [10, 0]}]}
  watch: {score: {input: alert}}
  shelter: {score: {input: weather, is: wet}}
`;
const guard = Behaviour.parse("guard.yaml", GUARD, { onWarning() {} });

function winner(agents, agent) {
  agents.update(0.1);
  return agent.decision().action;
}

test("numbers, flags and categories decide", () => {
  const agents = new Agents(guard);
  const agent = agents.add();
  assert.equal(winner(agents, agent), "idle");
  agent.setInput("alert", true);
  assert.equal(winner(agents, agent), "watch");
  agent.setInput("alert", null);
  agent.setInput("weather", "wet");
  assert.equal(winner(agents, agent), "shelter");
  const [change] = agents.changes();
  assert.ok(change.agent === agent && change.previousAction === "watch" && change.action === "shelter");
});

test("the nearest target wins", () => {
  const agents = new Agents(guard);
  const [idler, eater] = [agents.add(), agents.add()];
  eater.setInput("hunger", 100);
  eater.setTargets("food", [
    { id: 7, inputs: { "food.distance": 7.5 } },
    { id: 3, inputs: { "food.distance": 0 } },
  ]);
  agents.update(0.1);
  assert.deepEqual([idler.id, eater.id, idler.decision().target, eater.decision().target], [0, 1, null, 3]);
  assert.deepEqual(
    eater
      .scores()
      .slice(0, 3)
      .map(({ action, target }) => [action, target]),
    [
      ["eat", 3],
      ["eat", 7],
      ["idle", null],
    ],
  );
  eater.reportOutcome("done");
  assert.ok(eater.explain().some(({ action, value }) => action === "eat" && value === 7.5));
});

test("events change variables, which a save and a reload keep", () => {
  const agents = new Agents(guard);
  const agent = agents.add(12);
  agent.reportEvent("scared", { amount: 2 });
  const saved = agent.save();
  agent.setVariable("fear", 0);
  agent.restore(saved);
  agents.setBehaviour(Behaviour.parse("guard.yaml", `${GUARD}  flee: {score: {input: fear}}`));
  assert.equal(agent.variable("fear"), 0.5);
  agent.update(0.1);
  assert.equal(agent.decision().action, "flee");
});

test("a dump has the decisions, but for muted ones", () => {
  const agents = new Agents(guard);
  const dump = agents.record();
  agents.add();
  agents.update(0.1);
  assert.match(dump.read(), /"idle"/);
  agents.setMuted(true);
  agents.update(0.1);
  assert.equal(dump.read(), "");
});

test("a wrong name is refused", () => {
  const agent = new Agents(guard).add();
  assert.throws(() => agent.setInput("hungre", 1), { status: "not_found", message: /hungre/ });
  assert.throws(() => agent.setInput("weather", "snow"), { status: "not_found", message: /snow/ });
  assert.throws(() => agent.setTargets("fod", []), { status: "not_found", message: /fod/ });
  assert.throws(() => agent.decision("legs"), { status: "not_found", message: /legs.*main/ });
  assert.throws(() => agent.force("fly"), { status: "not_found", message: /fly/ });
});
