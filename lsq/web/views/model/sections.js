// On the projector, a clicker goes from a model's board through the sections below it, and through a walk's frames.

import { sectionsBelowBoard } from "../../host/frame.js";

const PRESENTED = "data-presented";

const presented = () => sectionsBelowBoard().find((section) => section.hasAttribute(PRESENTED));

export const leaveSection = () => presented()?.removeAttribute(PRESENTED);

/** Returns false if the page has nothing more that way, so that the press is for another slide. @param {1 | -1} by */
export function turnSection(by) {
  const [sections, current] = [sectionsBelowBoard(), presented()];
  if (by > 0 && current?.hasAttribute("data-waiting")) return true;
  const turn = current?.querySelector(`[data-lsq=walk-${by > 0 ? "next" : "back"}][aria-disabled=false]`);
  if (turn instanceof HTMLElement) {
    turn.click();
    return true;
  }
  const coming = sections[(current ? sections.indexOf(current) : -1) + by];
  const isBackToBoard = by < 0 && Boolean(current);
  if (!coming && !isBackToBoard) return false;
  leaveSection();
  coming?.setAttribute(PRESENTED, "");
  return true;
}
