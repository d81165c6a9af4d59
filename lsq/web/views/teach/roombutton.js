// The button that starts a live room, or goes back to it.

import { hasOpenRoom } from "../../storage/room.js";
import { button, html, write } from "../dom.js";

/**
 * @param {() => Promise<Record<"enter" | "renew", (offer: RoomButtonView) => unknown>>} loadRoom
 * @returns {View<RoomButtonView>}
 */
export function roomButton(loadRoom) {
  /** @type {RoomButtonView} */
  let latest;
  const fault = html("p", { class: "lsq fault", role: "alert", hidden: "" });
  async function enter() {
    start.disabled = true;
    fault.hidden = await loadRoom()
      .then((room) => room.enter(latest))
      .then(
        () => true,
        () => false,
      );
    start.disabled = false;
  }
  const start = button(enter, { "data-lsq": "start-room" });
  /** @param {RoomButtonView} options */
  function draw(options) {
    // A lesson can be edited while its room is open.
    if (options !== latest && hasOpenRoom()) loadRoom().then((room) => room.renew(options));
    latest = options;
    write(start, hasOpenRoom() ? options.back : options.start);
    write(fault, options.unreachable);
  }
  return { element: html("div", {}, start, fault), draw };
}
