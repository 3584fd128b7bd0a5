// A screen's taps: building each from its button and its fields, queueing it, and acting on its answer.

import {
  findButtonsWithUnsentText,
  findFields,
  restoreRefusedTexts,
  showSavedText,
  takeFieldTaps,
  takeTexts,
} from "./text_fields.js";

/** @import { Answer, Tap } from "./protocol.js" */
/** @import { OutgoingTap, QueuedTap } from "./outbox.js" */
/** @import { ScreenView } from "./screen_view.js" */

/** Puts one screen's taps in the outbox, and shows what comes of them. */
export class TapSender {
  /** @param {ScreenView} view */
  constructor(view) {
    this.view = view;
  }

  /**
   * Queue a tap. It says at which position of the game it was made, so that the table can refuse a stale one.
   * @param {Tap} tap
   * @param {string} name What to call it for the player.
   * @param {Partial<OutgoingTap>} details
   */
  send(tap, name, details = {}) {
    const { view } = this;
    view.outbox?.add({
      address: view.frame.address,
      tap: { seen: Number(view.confirmed.position), ...tap },
      name,
      dialog: view.overlays.dialog,
      keeps: view.usesDraft,
      ...details,
    });
    view.messages.showNotice("");
    view.paintUnlessAnsweredSoon();
  }

  /**
   * Queue a button's tap, with the text of the button's fields and the effects that its attributes predict.
   * @param {Tap} tap
   * @param {string} label
   * @param {DOMStringMap} button
   */
  sendForButton(tap, label, button) {
    const { view } = this;
    const texts = takeTexts(findFields(view.stage, button.with));
    const typed = texts.length > 1 ? { texts } : { text: texts[0] };
    const tapWithText = { ...typed, ...tap };
    const effects = view.optimistic.predictEffects(tapWithText, button);
    const listedTexts = texts.filter(Boolean).join(", ");
    const name = listedTexts ? `${label}: ${listedTexts}` : label;
    const closes = button.closes !== undefined;
    this.send(tapWithText, name, { ...effects, field: button.with, texts, closes, opens: button.opens });
    // A card stays selected while the players only say whose turn it is.
    if (effects.choiceAfter === undefined) view.selectedCard.clear();
  }

  /**
   * Queue a tap for each self-sending field that has new text.
   * @param {string} [gameName] The game at which to seat a new player.
   */
  sendChangedFields(gameName) {
    for (const tap of takeFieldTaps(this.view.stage, gameName)) this.send(tap, tap.value);
  }

  /**
   * Queue the tap of each data-saves button whose text would otherwise be left behind. Its dialog stays open.
   * @param {string} [exceptFields] The data-with of a button whose own tap is about to carry that text.
   */
  sendUnsavedText(exceptFields) {
    for (const { dataset, textContent } of findButtonsWithUnsentText(this.view.stage)) {
      if (dataset.with === exceptFields) continue;
      const tap = { choice: this.view.optimistic.choice, ...JSON.parse(String(dataset.tap)) };
      this.sendForButton(tap, String(textContent), { ...dataset, closes: undefined });
    }
  }

  /**
   * Show the answer to a tap, and do what its button asked for: close or open a dialog, and settle its fields.
   * @param {QueuedTap} queued
   * @param {Answer} answer
   */
  handleAnswer(queued, answer) {
    const { view } = this;
    if (queued.address !== view.frame.address) return this.handleAnswerForOtherScreen(answer);
    const hasCounted = Boolean(answer.html) && !answer.notice;
    // A later refusal is listed by the outbox, since the player has moved on.
    const isRefusedAtOnce = Boolean(answer.notice) && !queued.waited && !answer.stale;
    if (hasCounted) this.showCounted(queued, answer);
    else if (isRefusedAtOnce) this.showRefused(queued, answer);
    else view.show(answer);
    if (queued.field || queued.opens) view.paint();
    if (answer.go) view.navigate(answer.go);
    const { dialog } = view.overlays;
    const lacksOpenDialog = dialog && dialog !== view.confirmed.dialogAsked;
    if (answer.html && lacksOpenDialog && !view.queue.length) view.refresh();
  }

  /**
   * Note the answer to a tap that was queued on an earlier screen. That tap may have changed what this
   * screen should show, and its answer tells whether the table is within reach.
   * @param {Answer} answer
   */
  handleAnswerForOtherScreen({ lost }) {
    const { view } = this;
    view.isCurrent = false;
    if (lost || view.lastAnswer.lost) view.lastAnswer = { lost };
    view.paint();
  }

  /**
   * Show the screen after a tap that has counted, and close or open a dialog if its button said to.
   * @param {QueuedTap} queued
   * @param {Answer} answer
   */
  showCounted(queued, answer) {
    const { view } = this;
    const { overlays } = view;
    if (queued.closes && queued.dialog === overlays.dialog) overlays.dialog = "";
    view.show(answer);
    for (const field of findFields(view.stage, queued.field)) showSavedText(field);
    if (queued.opens) overlays.openFollowUpDialog(queued.opens, queued.dialog);
  }

  /**
   * Say why a tap was refused. If it carried text, bring back its dialog and that text, to be corrected.
   * @param {QueuedTap} queued
   * @param {Answer} answer
   */
  showRefused(queued, answer) {
    const { view } = this;
    if (queued.field) {
      view.overlays.dialog = queued.dialog ?? "";
      for (const later of view.queue) later.closes = false;
    }
    view.show(answer);
    restoreRefusedTexts(findFields(view.stage, queued.field), queued.texts ?? []);
    view.messages.showNotice(String(answer.notice));
  }
}
