import assert from "node:assert/strict";
import { test } from "node:test";
import { OptimisticState } from "../../../../ui/table/client/optimistic.js";

// The data- attributes of Two Words' buttons.
const GIVE_CLUE = { givesClue: "" };
const WRONG_GUESS = { tries: "2", ends: "" };
// biome-ignore lint/suspicious/noThenProperty: it is the attribute data-then
const GUESSED = { then: "", ends: "" };

/** The optimistic state after these taps, none of which has been answered. Each comes with its button. */
function after(screen, ...taps) {
  const waiting = [];
  for (const [tap, button] of taps) {
    waiting.push({ tap, ...new OptimisticState(screen, waiting).predictEffects(tap, button) });
  }
  return new OptimisticState(screen, waiting);
}

test("with no tap waiting, the screen says where things stand", () => {
  const seen = after({ choice: "1", tried: "1", clue: "wooden sheep" });
  assert.deepEqual(
    [seen.clueGiver, seen.wrongAttempts, seen.clue, seen.mayChangeClueGiver],
    [1, 1, "wooden sheep", false],
  );
});

test("a clue that waits belongs to the go in play", () => {
  const seen = after({ choice: "0" }, [{ do: "give", text: " red cars " }, GIVE_CLUE]);
  assert.deepEqual([seen.clueGiver, seen.clue, seen.hasGoBegun], [0, "red cars", true]);
});

test("an ended go leaves its clue and its attempt behind", () => {
  const screen = { choice: "0", tried: "1", clue: "red cars" };
  const seen = after(screen, [{ do: "guessed", choice: 0 }, GUESSED]);
  assert.deepEqual([seen.clueGiver, seen.wrongAttempts, seen.clue, seen.hasGoBegun], [null, 0, "", false]);
});

test("a pair's second wrong attempt hands the go to the other", () => {
  const wrong = [{ do: "wrong", choice: 0 }, WRONG_GUESS];
  const once = after({ choice: "0", nextChoices: '[{"0": "1", "1": "0"}, {}]' }, wrong);
  const twice = after({ choice: "0", nextChoices: '[{"0": "1", "1": "0"}, {}]' }, wrong, wrong);
  assert.deepEqual([once.clueGiver, once.wrongAttempts], [0, 1]);
  assert.deepEqual([twice.clueGiver, twice.wrongAttempts], [1, 0]);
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

test("each go that ends takes the next of the screen's lookups, and then the first again", () => {
  const screen = { choice: "0", nextChoices: '[{}, {"0": "1", "1": "0"}]' };
  const ending = (choice) => [{ do: "guessed", choice }, GUESSED];
  const taps = [ending(0), ending(1), ending(0), ending(0)];
  const choices = taps.map((_, index) => after(screen, ...taps.slice(0, index + 1)).clueGiver);
  assert.deepEqual(choices, [null, 0, null, 1]);
});

test("taps that release 0.5.0 left in the queue still predict the go in play", () => {
  const stored = [
    { tap: { do: "missed", choice: 0 }, choiceAfter: "1", endsGo: true, isTry: false },
    { tap: { do: "give", choice: 1 }, clueAfter: "red cars", endsGo: false, isTry: false },
    { tap: { do: "wrong", choice: 1 }, endsGo: false, isTry: true },
  ];
  const seen = new OptimisticState({ choice: "0" }, stored);
  assert.deepEqual([seen.clueGiver, seen.clue, seen.wrongAttempts], [1, "red cars", 1]);
});
