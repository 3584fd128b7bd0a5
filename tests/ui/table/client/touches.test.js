import assert from "node:assert/strict";
import { test } from "node:test";
import { BounceDetector, reasonToIgnore } from "../../../../ui/table/client/touches.js";

const BOX = { left: 0, right: 100, top: 0, bottom: 60 };
const at = (timeStamp, x = 50, y = 30) => ({ timeStamp, x, y });

function isBounce(bounces, point, repeats = "") {
  const bounced = bounces.noteDown(1, point, repeats);
  bounces.noteUp(1, point);
  return bounced;
}

test("a touch counts with a little slack, unless it slid away or rested", () => {
  const ends = [at(80), at(80, 112), at(80, 113), at(80, 50, -13), at(1499), at(1500)];
  assert.deepEqual(
    ends.map((end) => reasonToIgnore(BOX, at(0), end)),
    ["", "", "slid", "slid", "", "rested"],
  );
});

test("a second touch is a bounce only when it is both soon and near", () => {
  for (const [second, expected] of [
    [at(349), true],
    [at(350), false],
    [at(100, 73), true],
    [at(100, 74), false],
  ]) {
    const bounces = new BounceDetector();
    assert.deepEqual([isBounce(bounces, at(0)), isBounce(bounces, second)], [false, expected]);
  }
});

test("a bounce does not put off the next real tap", () => {
  const bounces = new BounceDetector();
  assert.deepEqual(
    [0, 300, 400].map((time) => isBounce(bounces, at(time))),
    [false, true, false],
  );
});

test("a button that repeats counts each time, until it means something else", () => {
  const bounces = new BounceDetector();
  assert.deepEqual(
    ["agent 1", "agent 1", "agent 2"].map((repeats, n) => isBounce(bounces, at(30 * n), repeats)),
    [false, false, true],
  );
});

test("a touch beside the buttons starts no bounce, but is stopped by one", () => {
  const bounces = new BounceDetector();
  assert.deepEqual(
    [null, "", null].map((repeats, n) => isBounce(bounces, at(30 * n), repeats)),
    [false, false, true],
  );
});
