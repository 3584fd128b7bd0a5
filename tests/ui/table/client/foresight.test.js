import assert from "node:assert/strict";
import { test } from "node:test";
import { Foresight } from "../../../../ui/table/client/foresight.js";

// The data- attributes of Two Words' buttons.
const GIVE_CLUE = { givesClue: "" };
const WRONG_GUESS = { tries: "2", ends: "" };
// biome-ignore lint/suspicious/noThenProperty: it is the attribute data-then
const GUESSED = { then: "", ends: "" };

/** The foresight after these taps, none of which has been answered. Each comes with its button. */
function after(screen, ...taps) {
  const waiting = [];
  for (const [tap, button] of taps) {
    waiting.push({ tap, ...new Foresight(screen, waiting).notesOn(tap, button) });
  }
  return new Foresight(screen, waiting);
}

test("with no tap waiting, the screen says where things stand", () => {
  const seen = after({ choice: "1", tried: "1", clue: "wooden sheep" });
  assert.deepEqual([seen.choice, seen.tried, seen.clue, seen.mayChooseAgain], [1, 1, "wooden sheep", false]);
});

test("a clue that waits belongs to the go in play", () => {
  const seen = after({ choice: "0" }, [{ do: "give", text: " red cars " }, GIVE_CLUE]);
  assert.deepEqual([seen.choice, seen.clue, seen.hasGoBegun], [0, "red cars", true]);
});

test("an ended go leaves its clue and its attempt behind", () => {
  const screen = { choice: "0", tried: "1", clue: "red cars" };
  const seen = after(screen, [{ do: "guessed", choice: 0 }, GUESSED]);
  assert.deepEqual([seen.choice, seen.tried, seen.clue, seen.hasGoBegun], [null, 0, "", false]);
});

test("a pair's second wrong attempt hands the go to the other", () => {
  const wrong = [{ do: "wrong", choice: 0 }, WRONG_GUESS];
  const once = after({ choice: "0", nextChoices: '[{"0": "1", "1": "0"}, {}]' }, wrong);
  const twice = after({ choice: "0", nextChoices: '[{"0": "1", "1": "0"}, {}]' }, wrong, wrong);
  assert.deepEqual([once.choice, once.tried], [0, 1]);
  assert.deepEqual([twice.choice, twice.tried], [1, 0]);
});

test("Undo brings the go back with its clue, and Redo ends it again", () => {
  const screen = { choice: "0", clue: "red cars" };
  const taps = [
    [{ do: "guessed", choice: 0 }, GUESSED],
    [{ do: "undo" }, {}],
  ];
  assert.equal(after(screen, ...taps).clue, "red cars");
  assert.equal(after(screen, ...taps, [{ do: "redo" }, {}]).clue, "");
});
