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
  /** @param {ScreenView} view The screen whose taps this will queue, and on which it will show their answers. */
  constructor(view) {
    this.view = view;
  }

  /**
   * Queue a tap. It says at which position of the game it was made, so that the table can refuse a stale one.
   * @param {Tap} tap
   * @param {string} name What to call it for the player.
   * @param {Partial<OutgoingTap>} details More to queue with it, such as its predicted effects on the screen.
   */
  send(tap, name, details = {}) {
    const { view } = this;
    view.outbox?.add({
      address: view.frame.address,
      tap: { seen: Number(view.confirmed.position), ...tap },
      name,
      dialog: view.overlays.dialog,
      keeps: view.usesDraft, // whether the device's draft must be sent with it
      ...details,
    });
    view.messages.showNotice("");
    view.paintUnlessAnsweredSoon();
  }

  /**
   * Queue a button's tap. Add the text of the fields that its data-with names, and the tap's predicted effects,
   * which the screen shows until the answer comes.
   * @param {Tap} tap
   * @param {string} label The button's label, by which the tap is named to the player if it is refused.
   * @param {DOMStringMap} buttonData
   */
  sendForButton(tap, label, buttonData) {
    const { view } = this;
    const texts = takeTexts(findFields(view.content, buttonData.with));
    const typed = texts.length > 1 ? { texts } : { text: texts[0] };
    const tapWithText = { ...typed, ...tap };
    const effects = view.optimistic.predictEffects(tapWithText, buttonData);
    const listedTexts = texts.filter(Boolean).join(", ");
    const name = listedTexts ? `${label}: ${listedTexts}` : label;
    const closes = buttonData.closes !== undefined;
    this.send(tapWithText, name, { ...effects, field: buttonData.with, texts, closes, opens: buttonData.opens });
    // A card stays selected while the players only say whose turn it is.
    const setsClueGiver = effects.choiceAfter !== undefined;
    if (!setsClueGiver) view.selectedCard.clear();
  }

  /**
   * Queue a tap for each changed field that has no Save button, such as a name or an option on the first screen.
   * @param {string} [gameName] The game in whose lineup to seat a player whose name was just typed.
   */
  sendChangedFields(gameName) {
    for (const tap of takeFieldTaps(this.view.content, gameName)) this.send(tap, tap.value);
  }

  /**
   * Save text that the player has typed and not yet saved, such as a clue, so that moving on does not lose it.
   * This queues the tap of each such field's Save button, but leaves its dialog open.
   * @param {string} [exceptFields] The ids of fields to skip, since another tap is about to carry their text.
   */
  sendUnsavedText(exceptFields) {
    for (const { dataset, textContent } of findButtonsWithUnsentText(this.view.content)) {
      if (dataset.with === exceptFields) continue;
      const tap = { choice: this.view.optimistic.clueGiver, ...JSON.parse(String(dataset.tap)) };
      this.sendForButton(tap, String(textContent), { ...dataset, closes: undefined });
    }
  }

  /**
   * Show the table's answer to a queued tap, whether it counted or was refused, and go to any address that it names.
   * If a dialog has been opened since the tap, the answer lacks it, so the screen is asked for again.
   * @param {QueuedTap} queued
   * @param {Answer} answer
   */
  handleAnswer(queued, answer) {
    const { view } = this;
    if (queued.address !== view.frame.address) return this.handleAnswerForOtherScreen(answer);
    const isAccepted = Boolean(answer.html) && !answer.notice;
    // A later refusal is listed by the outbox, since the player has moved on.
    const isRefusedAtOnce = Boolean(answer.notice) && !queued.waited && !answer.stale;
    if (isAccepted) this.showAccepted(queued, answer);
    else if (isRefusedAtOnce) this.showRefused(queued, answer);
    else view.show(answer);
    // A tap with text (`field`) or a dialog to open (`opens`) changes those after the paint above.
    const mayHaveChangedFieldsOrDialog = queued.field || queued.opens;
    if (mayHaveChangedFieldsOrDialog) view.paint();
    if (answer.go) view.navigate(answer.go);
    const { dialog } = view.overlays;
    const lacksOpenDialog = dialog && dialog !== view.confirmed.dialogAsked;
    if (answer.html && lacksOpenDialog && !view.queue.length) view.refresh();
  }

  /**
   * Note the answer to a tap that was queued on an earlier screen. Its HTML is of no use here. But the tap may have
   * changed what this screen should show, so the next poll asks again. The answer also puts up, or takes down, the
   * message that the table is out of reach.
   * @param {Answer} answer
   */
  handleAnswerForOtherScreen({ lost: whyUnreachable }) {
    const { view } = this;
    view.isCurrent = false;
    const wasUnreachable = view.lastAnswer.lost;
    if (whyUnreachable || wasUnreachable) view.lastAnswer = { lost: whyUnreachable };
    view.paint();
  }

  /**
   * Show the screen after a tap that the table has accepted, and close or open a dialog if its button said to.
   * @param {QueuedTap} queued
   * @param {Answer} answer
   */
  showAccepted(queued, answer) {
    const { view } = this;
    const { overlays } = view;
    if (queued.closes && queued.dialog === overlays.dialog) overlays.dialog = "";
    view.show(answer);
    for (const field of findFields(view.content, queued.field)) showSavedText(field);
    if (queued.opens) overlays.openFollowUpDialog(queued.opens, queued.dialog);
  }

  /**
   * Say why a tap was refused. If it carried text, bring back its dialog and that text, to be corrected.
   * @param {QueuedTap} queued
   * @param {Answer} answer
   */
  showRefused(queued, answer) {
    const { view } = this;
    const carriedText = Boolean(queued.field);
    if (carriedText) {
      view.overlays.dialog = queued.dialog ?? "";
      // Taps queued behind this one must not close the dialog that has just been brought back.
      for (const later of view.queue) later.closes = false;
    }
    view.show(answer);
    restoreRefusedTexts(findFields(view.content, queued.field), queued.texts ?? []);
    view.messages.showNotice(String(answer.notice));
  }
}
