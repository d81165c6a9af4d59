// The latest work that Python has sent, held for a server that does not know us and stored for the next page load.

import { attempt } from "./attempt.js";
import { assembled, load } from "./shelf.js";
import { keep, note, unnote } from "./storage.js";

const REPLACED = "lsq-replaced";

export class Keeper {
  /** @type {Work | null} */
  #work = null;
  /** @type {Columns} */
  #columns = {};
  /** Digests of the replaced work in Python's last word, which it need not send again. @type {string[]} */
  #shelved = [];
  /** Replaced work that is not yet safely stored. @type {Work[]} */
  #unwritten = [];
  #written = "";
  #through = 0;
  #time = 0;
  #onChange;

  /** Writes that have not finished. */
  writing = 0;
  /** Whether the latest write failed. */
  failed = false;
  /** The work that was replaced last, until the student moves on. @type {{ label: string, saved: string } | null} */
  replaced = null;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    document.addEventListener("visibilitychange", () => this.rewrite());
  }

  /** @param {Work} work @param {Columns} columns */
  start(work, columns) {
    [this.#work, this.#columns] = [work, columns];
  }

  /** Offer replaced work again after a reload or Back, which leave nothing to undo. */
  async recallReplaced() {
    const found = await load(sessionStorage.getItem(REPLACED) ?? "");
    this.replaced = found && { label: found.record.label, saved: assembled(found.record, found.columns) };
  }

  dismissReplaced() {
    if (this.replaced) attempt(() => sessionStorage.removeItem(REPLACED));
    this.replaced = null;
  }

  /** The whole saved form. */
  saved = () => this.#work && assembled(this.#work, this.#columns);

  held = () => [...Object.keys(this.#columns), ...this.#shelved];

  /** Python leaves out the columns that we last said we held, and one may have been let go since. @param {Payload} payload */
  canTake = ({ record, replaced, columns }) =>
    [record, ...replaced].every((work) => work.columns.every((name) => name in columns || name in this.#columns));

  /** @param {Gesture} gesture */
  note(gesture) {
    if (!note(gesture)) this.failed = true;
  }

  /** @param {Gesture} gesture */
  unnote = (gesture) => unnote(gesture);

  /** Another tab may have deleted this tab's record, without which its noted edits could not be found. */
  rewrite() {
    if (this.#work && this.#written) this.#write(this.#work);
  }

  /** @param {Payload} payload @param {number} through The number of the last gesture that it holds. */
  take({ record, replaced, columns }, through) {
    const fresh = replaced.filter(({ digest }) => !this.#shelved.includes(digest));
    this.#shelved = replaced.map(({ digest }) => digest);
    this.#unwritten = [...this.#unwritten, ...fresh];
    const known = { ...this.#columns, ...columns };
    const needed = [record, ...replaced, ...this.#unwritten].flatMap((work) => work.columns);
    this.start(record, Object.fromEntries(needed.map((name) => [name, known[name]])));
    const last = fresh.at(-1);
    if (last) {
      this.replaced = { label: last.label, saved: assembled(last, known) };
      attempt(() => sessionStorage.setItem(REPLACED, last.digest));
    }
    const state = `${through} ${record.saved}`;
    if (state === this.#written && !last) return;
    [this.#written, this.#through, this.#time] = [state, through, Date.now()];
    this.#write(record);
  }

  /** @param {Work} record */
  async #write(record) {
    const replaced = this.#unwritten;
    this.writing++;
    try {
      await keep({ ...record, through: this.#through, time: this.#time }, replaced, this.#columns);
      this.#unwritten = this.#unwritten.filter((work) => !replaced.includes(work));
      this.failed = false;
    } catch {
      this.failed = true;
    }
    this.writing--;
    this.#onChange();
  }
}
