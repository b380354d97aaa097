// Sends a page's requests one at a time, in the order of the taps. A change that can't be sent
// stays first in line, so none overtakes it, and the page isn't left without a question.
// It goes with templates/builder/trouble.html.
/* exported Outbox */

class Outbox {
  // The one being sent comes first. A request with `changes` set must not be lost.
  waiting = [];
  #sending = false;
  #afterwards = null;
  #send;
  #notice = document.getElementById("trouble");

  // `send(request)` resolves to true once it is answered, or else to the HTTP status, 0 for none.
  // Sending a change twice must be safe, since only its reply may have been lost.
  constructor(send, redraw) {
    this.#send = send;
    document.getElementById("retry").addEventListener("click", () => this.flush());
    document.getElementById("give-up").addEventListener("click", () => {
      const lost = this.#changes;
      this.waiting.length = this.#sending ? 1 : 0;
      this.#notice.hidden = true;
      if (lost) redraw();
    });
    addEventListener("online", () => this.flush());
    addEventListener("beforeunload", (event) => {
      // Leaving a field saves it.
      document.activeElement?.blur();
      if (this.#changes) event.preventDefault();
    });
  }

  get #changes() {
    return this.waiting.filter((request) => request.changes).length;
  }

  add(request) {
    // What failed to load is no longer wanted once something else is asked for.
    if (!this.#sending) this.waiting = this.waiting.filter((earlier) => earlier.changes);
    this.waiting.push(request);
    this.flush();
  }

  // Puts off a link or form that leaves the page until every change is saved.
  holdBack(event, leave) {
    if (!this.#changes) return;
    event.preventDefault();
    this.#afterwards = leave;
    this.flush();
  }

  async flush() {
    if (this.#sending) return;
    this.#sending = true;
    document.body.classList.add("busy");
    let outcome = true;
    while (this.waiting.length && (outcome = await this.#send(this.waiting[0])) === true) this.waiting.shift();
    this.#sending = false;
    document.body.classList.remove("busy");
    const leave = this.#afterwards;
    this.#afterwards = null;
    this.#notice.hidden = outcome === true;
    if (outcome === true) leave?.();
    else this.#explain(outcome);
  }

  #explain(status) {
    const lost = this.#changes;
    const outcome = ["That did not load.", "Your change is not saved yet."][lost] ??
      `${lost} changes are not saved yet.`;
    const cause = {
      0: `The server could not be reached.${lost ? " You can't edit a list offline." : ""}`,
      403: "Reload the page: your access has changed.",
      404: "This list is in the bin, or has been erased.",
      503: "The site is busy, or can't save just now. Try again shortly.",
    }[status] ??
      `The server answered with error ${status}.`;
    this.#notice.firstElementChild.textContent = `${outcome} ${cause}`;
    document.getElementById("give-up").textContent = lost ? "Discard" : "Dismiss";
  }
}
