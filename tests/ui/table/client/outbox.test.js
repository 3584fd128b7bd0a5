import assert from "node:assert/strict";
import { test } from "node:test";
import { pause } from "../../../../ui/table/client/dom.js";
import { DRAFT_KEY, Outbox } from "../../../../ui/table/client/outbox.js";

function newStore() {
  const held = new Map();
  return {
    get: (key) => JSON.parse(held.get(key) ?? "null"),
    set: (key, value) => held.set(key, JSON.stringify(value)),
    remove: (key) => held.delete(key),
    keys: () => [...held.keys()].reverse(),
  };
}

const outgoing = (name, more) => ({ address: "play", tap: { do: name }, name, ...more });
const never = () => new Promise(() => {});

async function emptied(outbox) {
  while (outbox.isSending) await pause(1);
}

function recording(answers = []) {
  const requests = [];
  const send = async (request) => {
    requests.push(request);
    return answers.shift() ?? {};
  };
  return { requests, send, sent: () => requests.map(({ tap }) => tap.do) };
}

test("a tap is sent again under its own id, and those behind it keep their order", async () => {
  const { requests, send, sent } = recording([{ lost: "away" }, { trouble: "The disk is full." }]);
  const outbox = new Outbox(send, newStore(), 0);
  for (const name of "abc") outbox.add(outgoing(name));
  await emptied(outbox);
  assert.deepEqual(sent(), [..."aaabc"]);
  assert.equal(new Set(requests.map(({ tap }) => tap.id)).size, 3);
});

test("taps outlast the end of the app, with their ids, their order and their device", async () => {
  const store = newStore();
  const ended = new Outbox(never, store);
  for (const name of "abcdefghijkl") ended.add(outgoing(name));
  const { requests, send } = recording();
  const outbox = new Outbox(send, store);
  await emptied(outbox);
  assert.deepEqual(
    requests.map(({ tap }) => tap),
    ended.queue.map(({ tap }) => tap),
  );
  assert.equal(outbox.deviceId, ended.deviceId);
  assert.deepEqual(store.keys(), []);
});

test("the order holds when the clock is set back", (context) => {
  const store = newStore();
  const outbox = new Outbox(never, store);
  outbox.add(outgoing("first"));
  context.mock.method(Date, "now", () => 5);
  outbox.add(outgoing("second"));
  assert.deepEqual(
    new Outbox(never, store).queue.map(({ name }) => name),
    ["first", "second"],
  );
});

test("a tab does not send what another has had answered", async () => {
  const store = newStore();
  const { promise, answer } = held();
  const slow = recording([promise]);
  const first = new Outbox(slow.send, store, 0);
  for (const name of "ab") first.add(outgoing(name));
  await emptied(new Outbox(recording().send, store));
  answer({ lost: "away" });
  await emptied(first);
  assert.deepEqual(slow.sent(), ["a"]);
});

function held() {
  let answer;
  const promise = new Promise((resolve) => {
    answer = resolve;
  });
  return { promise, answer };
}

test("only a refusal out of sight is listed, until it is dismissed", async () => {
  const store = newStore();
  const outbox = new Outbox(recording([{ notice: "Seen." }, { lost: "away" }, { notice: "Unseen." }]).send, store, 0);
  for (const name of "ab") outbox.add(outgoing(name));
  await emptied(outbox);
  assert.deepEqual(new Outbox(never, store).refused, [{ name: "b", why: "Unseen." }]);
  outbox.dismissRefused();
  assert.deepEqual(new Outbox(never, store).refused, []);
});

test("a set-up's tap carries the draft that the tap before it left", async () => {
  const store = newStore();
  const { requests, send } = recording([{ kept: { seated: 1 } }, { kept: { seated: 2 } }]);
  const outbox = new Outbox(send, store);
  for (const name of "abc") outbox.add(outgoing(name, { keeps: name !== "c" }));
  await emptied(outbox);
  assert.deepEqual(
    requests.map(({ kept }) => kept),
    [{}, { seated: 1 }, undefined],
  );
  assert.deepEqual(store.get(DRAFT_KEY), { seated: 2 });
});
